"""Discord refusing files, and nothing else."""

from simcord.backend.errors import BackendError
from simcord.http import router

NO_PERMISSION = 50013


def refuse_uploads(monkeypatch, code):
    dispatch = router.dispatch

    def without_files(backend, method, path, files=None, **more):
        # An interaction's token needs no permission.
        if files and (code != NO_PERMISSION or path.startswith("/channels/")):
            raise BackendError(403, code, "No files")
        return dispatch(backend, method, path, files=files, **more)

    monkeypatch.setattr(router, "dispatch", without_files)
