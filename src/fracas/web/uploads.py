"""Starting a table from a file: a scenario, a cast or an export."""

from fastapi import APIRouter, Request, Response
from starlette.datastructures import UploadFile

from fracas.scenario.files import ScenarioError
from fracas.web.front_pages import front_page, start_table
from fracas.web.keys import NEEDS_KEY

router = APIRouter()


@router.post("/import", dependencies=NEEDS_KEY)
async def import_table(request: Request) -> Response:
    # Read here, and not as a parameter, so that the key is checked before the upload is taken.
    async with request.form(max_files=1) as form:
        if not isinstance(file := form.get("file"), UploadFile):
            return await front_page(request, "Choose a file to import.")
        try:
            return await start_table(request, await file.read())
        except ScenarioError as fault:
            return await front_page(request, f"{file.filename}: {fault}")
