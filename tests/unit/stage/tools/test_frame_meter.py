import pytest

from framelab.stage.tools.frame_meter import FrameMeter


@pytest.mark.parametrize(
    ("interval_ms", "frame_count", "fps"), [(100, 1, 10), (25, 3, 120), (4000, 1, 0.25)]
)
def test_the_meter_counts_frames_by_the_programs_clock(interval_ms, frame_count, fps):
    meter = FrameMeter()
    assert meter.get_statistics() is None
    for index in range(200):
        meter.add_sample(index * interval_ms, frame_count, 6)
    assert meter.get_statistics()["fps"] == pytest.approx(fps)
    assert meter.get_statistics()["averageWorkMs"] == pytest.approx(6 / frame_count)
