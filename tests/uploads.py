"""Discord refusing files, and nothing else."""

from simcord.backend.errors import BackendError
from simcord.http import router

NO_PERMISSION = 50013


def refuse_uploads(monkeypatch, code):
    dispatch = router.dispatch

    def without_files(backend, method, path, files=None, **more):
        # Only a server's channel, reached by its id, has permissions to lack.
        in_server = path.startswith("/channels/") and backend.channels[int(path.split("/")[2])].guild_id
        if files and (code != NO_PERMISSION or in_server):
            raise BackendError(403, code, "No files")
        return dispatch(backend, method, path, files=files, **more)

    monkeypatch.setattr(router, "dispatch", without_files)
