"""Running under gunicorn: the only place that knows about gevent and sockets.

The master process imports nothing of the application. Workers do, after gevent has patched them.
"""
