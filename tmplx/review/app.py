"""The web application, and whom it answers."""

import mimetypes
from pathlib import Path

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

from tmplx.errors import TmplxError
from tmplx.project.decisions.actions import Conflict
from tmplx.review import deciding, reading, translating, tuning
from tmplx.review.workspace import Workspace, close_project

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def create_app(folder: Path) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, and browsers then refuse modules
    app = Flask(__name__)
    app.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]  # another name that leads here is another site's
    app.extensions["workspace"] = Workspace(folder)
    for routes in (reading.routes, deciding.routes, translating.routes, tuning.routes):
        app.register_blueprint(routes, url_prefix="/api")
    app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
    app.before_request(_refuse_other_sites)
    app.after_request(_add_headers)
    app.teardown_request(close_project)
    app.register_error_handler(Conflict, lambda error: ({"error": str(error)}, 409))
    app.register_error_handler(TmplxError, lambda error: ({"error": str(error)}, 400))
    app.register_error_handler(OSError, lambda error: ({"error": f"{error.strerror or error}."}, 500))
    app.register_error_handler(HTTPException, lambda error: ({"error": error.description}, error.code))
    return app


def _refuse_other_sites() -> None:
    """Another site may link to the page, and no more. Nor can it send JSON unasked, and only JSON is read."""
    own = f"http://{request.host}"
    foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") or request.origin not in (None, own)
    if foreign and request.path != "/":
        abort(403, "Requests from other sites are refused.")
    if request.method == "POST" and not request.is_json:
        abort(415, "The request must be JSON.")


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    return response
