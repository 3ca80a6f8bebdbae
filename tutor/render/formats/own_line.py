"""What a page's script needs to let a student drag a line across a chart."""

import json
from math import fsum, isfinite

from tutor.render.document import Chart

_TOLERANCE = 1e-9


def facts(chart: Chart) -> str:
    """As JSON, or nothing unless the chart shows all the data with its least squares line."""
    figure = chart.figure
    dots = [spot for series in figure.series if series.role == "data" for spot in series.spots]
    fits = [series.spots for series in figure.series if series.role == "fit"]
    if not chart.readings or len(dots) != figure.length or [len(fit) for fit in fits] != [2]:
        return ""
    (x0, y0), (x1, y1) = fits[0]
    if x0 == x1:
        return ""
    slope = (y1 - y0) / (x1 - x0)
    errors = [(x, y - y0 - slope * (x - x0)) for x, y in dots]
    # A line that fails the normal equations, as one through the origin does, could be beaten.
    normal = fsum(error for _, error in errors), fsum(x * error for x, error in errors)
    x_axis, y_axis = (
        [float(each.low), float(each.high - each.low)] for each in (figure.x, figure.y)
    )
    in_range = all(isfinite(low) and 1e-100 < span < 1e100 for low, span in (x_axis, y_axis))
    if max(map(abs, normal)) > _TOLERANCE or not in_range:
        return ""
    best = [y0 - slope * x0, y0 + slope * (1 - x0)]
    return json.dumps({"dots": dots, "best": best, "x": x_axis, "y": y_axis}, separators=(",", ":"))
