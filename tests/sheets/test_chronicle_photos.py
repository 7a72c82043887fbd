import gc
import tracemalloc

import pypdfium2

from flagboss.sheets.campaign.chronicle import chronicle
from flagboss.sheets.layout.paper import PAPERS
from flagboss.sheets.pdf import write_pdf
from flagboss.store.campaigns.filing import load_chronicle
from tests.benchmarks.photos import fill
from tests.tablet import sql


def photo_sizes(store, campaign, file):
    write_pdf(chronicle(load_chronicle(store, campaign.id, {})), PAPERS["a4"], file)
    with pypdfium2.PdfDocument(file) as pdf:
        images = (each for page in pdf for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
        return [each.get_px_size() for each in images]


def test_photos_are_shrunk_to_their_printed_size_and_no_pixels_are_kept(store, tmp_path):
    campaign = fill(store, 12)
    photo_sizes(store, campaign, tmp_path / "loads the fonts.pdf")
    gc.disable()  # The app collects seldom.
    tracemalloc.start()
    try:
        sizes = photo_sizes(store, campaign, tmp_path / "war.pdf")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
        gc.enable()
    assert sizes == [(489, 367)] * 12
    assert peak < 12 * 800_000


def test_a_damaged_photo_does_not_cost_the_chronicle(store, tmp_path):
    campaign = fill(store, 2)
    sql(store.folder, "UPDATE photo SET jpeg = substr(jpeg, 1, 999) WHERE rowid = 1")
    assert len(photo_sizes(store, campaign, tmp_path / "war.pdf")) == 1
