import threading

from exact.basics.threads import ahead


def test_results_that_are_abandoned_are_not_waited_for():
    """The garbage collector closes such results, and to wait there can deadlock."""
    may_end, has_ended = threading.Event(), threading.Event()

    def work(job):
        if job:
            may_end.wait(5)
            has_ended.set()
        return job

    results = ahead(work, range(3), workers=2)
    assert next(results) == 0
    results.close()
    assert not has_ended.is_set()
    may_end.set()
