"""States as SVG and as text. The renderers read a scene, and know no game."""

from pierule._picture.layout import Layout
from pierule._picture.picture import svg
from pierule._picture.terminal import text, text_board

__all__ = ["Layout", "svg", "text", "text_board"]
