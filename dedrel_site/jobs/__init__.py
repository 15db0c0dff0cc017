"""Heavy work, which must not slow any table: statistics, imports, exports and pictures."""

from dedrel_site.jobs.lane import counted, expect, step, traffic
from dedrel_site.jobs.views import heavy

__all__ = ["counted", "expect", "heavy", "step", "traffic"]
