"""The Flask application."""

from flask import Flask

from hanoi_service.settings import Settings
from hanoi_service.web import problems
from hanoi_service.web.limits import Limits
from hanoi_service.web.middleware import Middleware
from hanoi_service.web.routes import api
from hanoi_service.web.site import site


def create_app(settings: Settings | None = None) -> Flask:
    """The service as a WSGI application, for any server or to mount in another."""
    app = Flask("hanoi_service", static_folder=None)
    app.extensions["hanoi"] = Limits(settings or Settings())
    app.register_blueprint(api)
    app.register_blueprint(site)
    app.register_error_handler(Exception, problems.respond_to)
    app.wsgi_app = Middleware(app)  # type: ignore[method-assign]
    return app
