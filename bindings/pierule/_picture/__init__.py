"""States as SVG. The renderer reads a scene, and knows no game."""

from pierule._picture.layout import Layout
from pierule._picture.picture import svg

__all__ = ["Layout", "svg"]
