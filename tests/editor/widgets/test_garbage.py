import gc
import threading
import weakref

from support.window import wait_until


class Cycle:
    def __init__(self):
        self.itself = self


def test_garbage_from_another_thread_is_freed_on_the_windows_own(open_window):
    window, freed_on = open_window().window, []

    def litter():
        for _ in range(5000):
            weakref.finalize(Cycle(), lambda: freed_on.append(threading.current_thread()))

    window.background.submit("litter", litter)
    wait_until(lambda: len(freed_on) > 4000 and not window.background.busy)
    assert set(freed_on) == {threading.main_thread()}
    window.close()
    assert gc.isenabled()
