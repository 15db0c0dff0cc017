"""Heavy work, which must not slow any table: statistics, files, pictures and forecasts."""

from dedrel_site.jobs.lane import counted, expect, step, traffic
from dedrel_site.jobs.process import compute
from dedrel_site.jobs.views import heavy, in_background

__all__ = ["compute", "counted", "expect", "heavy", "in_background", "step", "traffic"]
