"""The operators of a batch can be told apart, with each kind of colour vision."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from tie_widget.view.palette import PALETTE

# On linear RGB, at full severity: Machado, Oliveira and Fernandes (2009), doi:10.1109/TVCG.2009.113.
VISION = {
    "normal": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
TOGETHER = (
    "insert_sibling insert_child split_cluster merge_clusters insert_parent dissolve_cluster "
    "prune_cluster move_cluster label_cluster alter_centroid alter_label move_doc merge_doc"
)
UNTOUCHED = {"colour": "#eeeeef", "dark": "#2d2d2e"}


def cielab(colour, vision):
    rgb = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    x, y, z = np.cbrt(TO_XYZ @ np.clip(vision @ linear, 0, 1) / TO_XYZ.sum(axis=1))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize("theme", ["colour", "dark"])
@pytest.mark.parametrize("vision", VISION)
def test_no_two_operators_look_alike(theme, vision):
    styles = [UNTOUCHED, *(PALETTE["operators"][name] for name in TOGETHER.split())]
    colours = [cielab(style.get(theme, style["colour"]), np.array(VISION[vision])) for style in styles]
    assert pdist(colours).min() > 10
