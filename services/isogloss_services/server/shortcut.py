"""Takes a prediction straight to its route.

FastAPI's layers, routing and dependencies cost more than judging one sentence does. The route's own
guard, schema and function still run.
"""

from importlib import import_module

from fastapi import FastAPI, Request, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from isogloss.schemas.models.requests import PredictRequest
from isogloss_services.kit import discovery


def with_shortcut(app: FastAPI) -> ASGIApp:
    import_module("isogloss.varieties.prediction.model")  # now, rather than in the first request
    models = discovery.route_module("classifier", "models")
    [route] = [each for each in models.router.routes if each.endpoint is models.predict]

    async def predict(request: Request) -> Response:
        body = PredictRequest.model_validate(await request.json())
        answer: Response = await models.predict(request.scope["path_params"]["name"], body, request)
        return answer

    guarded = route.guarded(predict)

    async def shortcut(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "POST" and (found := route.path_regex.match(scope["path"])):
            scope.update(app=app, route=route, path_params=found.groupdict())
            await (await guarded(Request(scope, receive)))(scope, receive, send)
        else:
            await app(scope, receive, send)

    return shortcut
