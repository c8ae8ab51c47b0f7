"""Records of games: `.game`, SGF, PGN and others, and books of openings. See docs/records.md."""

from pierule._records import typed
from pierule._records.files import (
    SUFFIXES,
    Record,
    check_format,
    parse_record,
    read_record,
    read_records,
    record_text,
    write_record,
    write_records,
)

__all__ = [
    "SUFFIXES",
    "Record",
    "check_format",
    "parse_record",
    "read_record",
    "read_records",
    "record_text",
    "typed",
    "write_record",
    "write_records",
]
