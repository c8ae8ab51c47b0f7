"""The routes by which the page asks for studies, and takes away what they made."""

from fastapi import APIRouter, HTTPException, Request, Response

from pierule._faces.serve.requests import Inquiry, Named
from pierule._faces.serve.served import Served
from pierule._faces.serve.studies import Study
from pierule._faces.serve.views import View

api = APIRouter(prefix="/api/studies")

# A report has its styles and pictures inside it, and no script.
_REPORT_POLICY = (
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox"
)


def _view(study: Study, served: Served) -> View:
    return study.news | {
        "id": study.id,
        "kind": study.kind,
        "status": study.status,
        "ahead": served.studies.ahead_of(study),
        "model": study.model is not None,
    }


@api.post("/start")
def start(inquiry: Inquiry, request: Request) -> View:
    served = Served.of(request)
    game, spec = served.without_swap(inquiry.game(served.games))
    return _view(served.studies.ask(Study(inquiry.kind, game, spec, inquiry.effort)), served)


@api.post("/latest")
def latest(named: Named, request: Request) -> View:
    """By kind, the newest study of a game, with swap or without."""
    served = Served.of(request)
    _, spec = served.without_swap(named.game(served.games))
    return {one.kind: _view(one, served) for one in served.studies.of(spec)[::-1]}


@api.post("/{name}/cancel")
def cancel(name: str, request: Request) -> View:
    served = Served.of(request)
    served.studies.cancel(study := served.studies.named(name))
    return _view(study, served)


@api.get("/{name}/report")
def report(name: str, request: Request) -> Response:
    if (page := Served.of(request).studies.named(name).report) is None:
        raise HTTPException(404, "the study has no report")
    return Response(
        page, media_type="text/html", headers={"Content-Security-Policy": _REPORT_POLICY}
    )


@api.get("/{name}/model")
def model(name: str, request: Request) -> Response:
    if (trained := Served.of(request).studies.named(name).model) is None:
        raise HTTPException(404, "the study has no model")
    return Response(trained._network.to_bytes(), media_type="application/octet-stream")
