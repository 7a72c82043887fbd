# Libraries that are slow to import and often not needed. Write `libraries.chardet.detect(...)`.

import ctypes as ctypes
import plistlib as plistlib
import shlex as shlex
import subprocess as subprocess
from difflib import get_close_matches as get_close_matches

import chardet as chardet
import rapidfuzz as rapidfuzz
import tomli as tomli
import tomlkit as tomlkit
from alembic.operations import Operations as Operations
from alembic.runtime.migration import MigrationContext as MigrationContext
from arabic_reshaper import ArabicReshaper as ArabicReshaper  # type: ignore[import-untyped]
from openpyxl import Workbook as Workbook
from openpyxl import load_workbook as load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE as ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font as Font
from openpyxl.utils import get_column_letter as get_column_letter
from platformdirs import user_data_path as user_data_path
from sqlalchemy.exc import SQLAlchemyError as SQLAlchemyError
from sqlmodel import Session as Session
from sqlmodel import StaticPool as StaticPool
from sqlmodel import create_engine as create_engine
from wakepy import keep as keep
