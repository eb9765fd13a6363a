"""Stands in for the browser."""

import base64
import json


def ask(explorer, name, /, **arguments):
    """Send a request as the browser does, and give the last reply."""
    replies = []
    explorer.send = lambda reply: replies.append(json.loads(json.dumps(reply, allow_nan=False)))
    explorer._handle_custom_msg({"id": "1", "name": name, "ask": arguments}, [])
    return replies[-1]


def send(explorer, name, content):
    data = base64.b64encode(content.encode()).decode()
    return ask(explorer, "upload", name=name, size=len(content), start=0, data=data)
