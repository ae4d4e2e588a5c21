//! Pictures and PDFs, drawn here by other code than the network's trainer has.

use std::fs;
use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{GrayImage, ImageEncoder, ImageFormat, Luma, RgbaImage, imageops};
use serde_json::{Value, json};

use crate::paths::zipped;
use crate::{Folder, assert_has, column, objects};

/// `?` is a stone that is half black and half white, and `*` a star point.
const THREE: &[&str] = &["...OX..", "OOOOX..", "XXXXX..", "...*...", "......."];
const TOP_LEFT: [bool; 4] = [true, false, true, false];

/// `edges` are left, right, top and bottom. Lines stick out of the other sides.
fn picture(rows: &[&str], edges: [bool; 4]) -> GrayImage {
    const PITCH: f32 = 20.0;
    let last = [rows[0].len(), rows.len()].map(|it| it as f32 - 1.0);
    let is_black = |at: [f32; 2]| {
        let near = [0, 1].map(|axis| at[axis].round().clamp(0.0, last[axis]));
        let (dx, dy) = (at[0] - near[0], at[1] - near[1]);
        let reach = edges.map(|is_edge| if is_edge { 0.03 } else { 0.5 });
        let is_within =
            |axis: usize| (-reach[2 * axis]..last[axis] + reach[2 * axis + 1]).contains(&at[axis]);
        match (
            rows[near[1] as usize].as_bytes()[near[0] as usize],
            dx.hypot(dy),
        ) {
            (b'X', ..0.48) | (b'O' | b'?', 0.42..0.48) | (b'*', ..0.14) => true,
            (b'O', ..0.48) => false,
            (b'?', ..0.48) => dx > dy,
            _ => dx.abs().min(dy.abs()) < 0.03 && is_within(0) && is_within(1),
        }
    };
    let [width, height] = last.map(|it| ((it + 3.0) * PITCH) as u32);
    GrayImage::from_fn(width, height, |x, y| {
        let place = |pixel: u32, part: u32| (pixel as f32 + part as f32 / 3.0) / PITCH - 1.5;
        let inked = (0..9).filter(|it| is_black([place(x, it % 3), place(y, it / 3)]));
        Luma([255 - 28 * inked.count() as u8])
    })
}

fn saved(image: impl Into<image::DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn png(rows: &[&str], edges: [bool; 4]) -> Vec<u8> {
    saved(picture(rows, edges), ImageFormat::Png)
}

/// The straight three in a PDF's operators, with its top left corner at a place and its caption below.
fn figure(left: u32, top: u32, caption: &str) -> String {
    let mut operators = format!("q 6 0 0 -6 {left} {top} cm 0.05 w ");
    (0..7).for_each(|x| operators += &format!("{x} 0 m {x} 4.5 l S "));
    (0..5).for_each(|y| operators += &format!("0 {y} m 6.5 {y} l S "));
    for (y, row) in THREE.iter().enumerate() {
        for (x, stone) in row.match_indices(['X', 'O']) {
            let (dot, grey) = (format!("{x} {y} m {x}.001 {y} l S"), u8::from(stone == "O"));
            operators += &format!("1 J 0 G 0.96 w {dot} {grey} G 0.84 w {dot} ");
        }
    }
    operators + &format!("BT /F 1 Tf 0.8 0 0 -0.8 0 6 Tm ({caption}) Tj ET Q\n")
}

/// Its pages are 120 points wide and 100 high.
fn pdf(pages: &[String]) -> Vec<u8> {
    let kids = String::from_iter((0..pages.len()).map(|it| format!("{} 0 R ", 3 + 2 * it)));
    let mut file = format!(
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Count {}/Kids[{kids}]\
         /MediaBox[0 0 120 100]/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>>>>>>>endobj\n",
        pages.len()
    );
    for (index, page) in pages.iter().enumerate() {
        let (own, content, length) = (3 + 2 * index, 4 + 2 * index, page.len());
        file += &format!(
            "{own} 0 obj<</Type/Page/Parent 2 0 R/Contents {content} 0 R>>endobj\n\
             {content} 0 obj<</Length {length}>>stream\n{page}\nendstream endobj\n"
        );
    }
    (file + "trailer<</Root 1 0 R>>\n%%EOF").into_bytes()
}

fn folder(files: &[(&str, &[u8])]) -> Folder {
    let folder = Folder::with(&[("d/.keep", "")]);
    (files.iter()).for_each(|(name, bytes)| fs::write(folder.path(name), bytes).unwrap());
    folder
}

fn stones_of_three() -> Value {
    json!({"B": ["E19", "E18", "A17", "B17", "C17", "D17", "E17"], "W": ["D19", "A18", "B18", "C18", "D18"]})
}

#[test]
fn every_kind_of_picture_gives_the_same_problem() {
    let grey = picture(THREE, TOP_LEFT);
    let inked = |x, y| [0, 0, 0, 255 - grey[(x, y)][0]].into();
    let transparent = RgbaImage::from_fn(grey.width(), grey.height(), inked);
    let mut on_its_side = Vec::new();
    let mut camera = JpegEncoder::new(&mut on_its_side);
    let turn_clockwise = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    camera.set_exif_metadata(turn_clockwise.into()).unwrap();
    camera.encode_image(&imageops::rotate270(&grey)).unwrap();
    let folder = folder(&[
        ("d/a.PNG", &saved(transparent, ImageFormat::Png)),
        ("d/b.jpg", &on_its_side),
        (
            "d/c.zip",
            &zipped(&[("c.webp", &saved(grey, ImageFormat::WebP))]),
        ),
    ]);
    let run = folder.run("solve d --json");
    assert_eq!(
        column(&run.out, "name"),
        json!(["d/a.PNG#1", "d/b.jpg#1", "d/c.zip/c.webp#1"])
    );
    for line in objects(&run.out) {
        assert_eq!(line["stones"], stones_of_three());
        let rest = ["size", "unsure", "move", "proven"].map(|key| &line[key]);
        assert_eq!(json!(rest), json!([19, [], "B19", true]));
    }
    assert!(!run.err.contains("warning"), "{}", run.err);
    assert_has(
        &folder.ok("", "grade d/b.jpg --static"),
        "The vital point is B19",
    );
    #[cfg(unix)]
    folder
        .shell("$0 solve - --nodes 9999 < d/b.jpg | grep B19")
        .success();
}

#[test]
fn a_pdf_gives_pages_order_and_captions() {
    let rows = [
        (8, 92, "White to play"),
        (68, 92, "Black to live"),
        (8, 44, "Hard"),
        (68, 44, "White first"),
    ];
    let numbered = [(8, 92, "2. White to play"), (68, 92, "1. Black to play")];
    let page =
        |figures: &[(u32, u32, &str)]| figures.iter().map(|it| figure(it.0, it.1, it.2)).collect();
    let folder = folder(&[(
        "book.pdf",
        &pdf(&[page(&rows), String::new(), page(&numbered)]),
    )]);
    let lines = folder.ok("", "solve book.pdf --json --nodes 1");
    assert_eq!(
        column(&lines, "to_play"),
        json!(["W", "B", "B", "W", "B", "W"])
    );
    assert_eq!(column(&lines, "stones"), json!(vec![stones_of_three(); 6]));
    assert_eq!(column(&lines, "name")[5], "book.pdf, page 3, diagram 2");
    let is_assumed = |line: &Value| line["note_codes"][0] == "side_assumed";
    assert_eq!(
        Vec::from_iter(objects(&lines).iter().map(is_assumed)),
        [false, false, true, false, false, false]
    );
}

#[test]
fn a_corner_a_side_and_a_whole_board_land_in_their_places() {
    let mut nine = ["........."; 9];
    nine[1] = ".XO......";
    let folder = folder(&[
        ("corner.png", &png(&nine[..5], [false, true, false, true])),
        (
            "side.png",
            &png(
                &["........", ".XO.....", "........", "......*.", "........"],
                [false, false, true, false],
            ),
        ),
        ("whole.png", &png(&nine, [true; 4])),
    ]);
    let run = folder.run("solve corner.png side.png whole.png --json --nodes 1");
    let stones = [["M4", "N4"], ["E18", "F18"], ["B8", "C8"]]
        .map(|[black, white]| json!({"B": [black], "W": [white]}));
    assert_eq!(column(&run.out, "stones"), json!(stones));
    assert_eq!(column(&run.out, "size"), json!([19, 19, 9]));
    assert_has(
        &run.err,
        "side.png: diagram 1: it shows no left or right edge, and was placed by its star points",
    );
}

#[test]
fn a_doubt_is_told_and_stays_with_the_problem() {
    let mut rows = THREE.to_vec();
    rows[3] = ".....?.";
    let captured = ["OX.....", "X......", "..O....", ".......", "......."];
    let folder = folder(&[
        ("a.png", &png(&rows, TOP_LEFT)),
        ("b.png", &png(&captured, TOP_LEFT)),
    ]);
    let run = folder.run("solve a.png b.png --json --nodes 2000 --output both.sgf");
    assert_has(&run.err, "a.png: diagram 1: F16 may have been misread");
    assert_has(&run.err, "b.png: diagram 1: A19 had no liberties");
    for lines in [run.out, folder.ok("", "solve both.sgf --json --nodes 1")] {
        assert_eq!(column(&lines, "unsure"), json!([["F16"], ["A19"]]));
        assert_has(&lines, "The picture may have been misread");
    }
}

#[test]
fn a_picture_without_a_diagram_is_an_error_unless_it_only_lies_among_problems() {
    let empty_board = png(&["....."; 5], TOP_LEFT);
    let folder = folder(&[("d/cover.png", &empty_board)]);
    folder.refuses(
        "solve d/cover.png",
        "d/cover.png: no diagram with Go stones was found",
    );
    folder.refuses("solve d", "none of the pictures holds a diagram");
    folder.write("d/a.sgf", &crate::problem(""));
    let run = folder.run("solve d");
    assert_eq!(run.status, 0);
    assert_has(&run.err, "d/cover.png: no diagram");
    assert_has(&run.out, "1 other file passed over");
}

#[test]
fn what_is_damaged_or_too_large_is_refused() {
    let whole = png(THREE, TOP_LEFT);
    let mut vast = saved(GrayImage::new(8, 8), ImageFormat::Jpeg);
    let header = vast.windows(2).position(|it| it == b"\xff\xc0").unwrap();
    vast[header + 5..][..4].copy_from_slice(&[0x3a, 0x98, 0x3a, 0x98]);
    let photo = saved(picture(THREE, TOP_LEFT), ImageFormat::Jpeg);
    let book = pdf(&[figure(8, 92, ""), figure(8, 92, "")]);
    let broken = "90 0 0 90 0 0 cm BI /W 8 /H 8 /BPC 8 /CS /G /F [/AHx /DCT] ID 00> EI".to_owned();
    let inline = "BI /W 60000 /H 60000 /BPC 8 /CS /G /F /AHx ID 00> EI".to_owned();
    for (bytes, cause) in [
        (whole[..whole.len() / 2].to_vec(), "the picture is damaged"),
        (vast, "15000x15000 pixels is over the limit"),
        (b"%PDF-1.7\n%%EOF".into(), "the PDF is damaged"),
        (photo[..photo.len() - 200].to_vec(), "its end is missing"),
        (book[..book.len() - 200].to_vec(), "its end is missing"),
        (pdf(&[broken]), "page 1: a picture on it is damaged"),
        (
            pdf(&vec![String::new(); 5001]),
            "5001 pages, which is over the limit",
        ),
        (pdf(&[inline]), "page 1: a picture of 60000x60000 pixels"),
        (
            b"\0\0\0\x18ftypheic\0\0\0\0".into(),
            "save it as PNG, JPEG, WebP or PDF",
        ),
    ] {
        folder(&[("a", &bytes)]).refuses("solve a", cause);
    }
    folder(&[("a.sgf", &whole)])
        .refuses("solve a.sgf --output a.sgf --overwrite", "it is a picture");
}

#[test]
fn the_network_can_be_fitted_again() {
    let folder = folder(&[]);
    folder.ok("", "train pictures --steps 1 --output w.bin");
    let shipped = include_bytes!("../../src/net/weights/pictures.bin");
    assert_eq!(fs::read(folder.path("w.bin")).unwrap().len(), shipped.len());
}
