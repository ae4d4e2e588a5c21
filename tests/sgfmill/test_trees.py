"""The SGF that tsumego writes must load in a parser that is not ours. TSUMEGO names the binary."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from sgfmill import sgf, sgf_grammar, sgf_moves

NAME = "<script>]\\ 死活"
PROBLEM = "(;GN[<script>\\]\\\\ 死活]AB[ac:ec][eb][ea]AW[ab:db][da]PL[B](;B[aa]C[a \\] b])(;B[ba]))"


def written(*arguments):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "trees.sgf")
        command = [os.environ["TSUMEGO"], *arguments, "--nodes", "200000", "--output", path]
        subprocess.run(command, input=PROBLEM.encode(), stdout=subprocess.DEVNULL, check=False)
        trees = sgf_grammar.parse_sgf_collection(path.read_bytes())
    return [sgf.Sgf_game.from_coarse_game_tree(tree) for tree in trees]


def replay(node, board):
    """Plays every variation, decoding every property, and yields the comments at their ends."""
    for name in node.properties():
        node.get(name)
    colour, point = node.get_move()
    if point:
        board = board.copy()
        board.play(*point, colour)
    if len(node) == 0 and colour:
        yield node.get("C")
    for child in node:
        yield from replay(child, board)


class Trees(unittest.TestCase):
    def test_every_line_can_be_played_and_ends_in_a_verdict(self):
        games = written("solve")
        endings = []
        for game in games:
            board, _ = sgf_moves.get_setup_and_moves(game)
            endings += replay(game.get_root(), board)
        self.assertGreater(len(endings), 2 * len(games))
        for comment in endings:
            self.assertRegex(comment, r"^(Correct\. .*\n(.*\.\n)?RIGHT|Wrong\..*)(\n|$)")

    def test_text_survives(self):
        for command in ("solve", "check"):
            (game,) = written(command, "-")
            self.assertEqual(game.get_root().get("GN"), NAME)
            self.assertTrue(game.get_root()[0].get("C").startswith("a ] b"))


if __name__ == "__main__":
    unittest.main()
