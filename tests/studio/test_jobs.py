import threading

from host_tools.errors import UserError
from host_tools.studio.jobs import Jobs


def fail(error):
    def work(_):
        raise error

    return work


def test_a_failure_is_told_and_the_next_job_still_runs():
    jobs = Jobs()
    errors = (UserError("No.\nDo this."), OSError(28, "No space left on device"), KeyError("oops"))
    failed = [jobs.start("Failing", fail(error)) for error in errors]
    last = jobs.start("Saving", lambda _: None)
    jobs.close()
    assert [job.state for job in (*failed, last)] == ["failed"] * 3 + ["done"]
    assert failed[0].notes == ["No.", "Do this."]
    assert "No space left" in failed[1].notes[0]


def test_stopping_cancels_long_work_and_saves_every_edit():
    jobs, saved, never = Jobs(), [], threading.Event()

    def endless(job):
        while not never.wait(0.01):
            job.report("Cutting", 0, 1)

    long = jobs.start("Adding", endless, is_long=True)
    for number in range(3):
        jobs.dismiss(jobs.start("Saving", lambda _, number=number: saved.append(number)).id)
    jobs.close()
    assert (long.state, saved) == ("cancelled", [0, 1, 2])
