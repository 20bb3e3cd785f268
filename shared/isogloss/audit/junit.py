"""An audit, or a comparison of two, as JUnit XML for a CI system to show."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from isogloss.audit.wording import change_sentence, gap_sentence
from isogloss.schemas.audits.results import AuditComparison, AuditResult, Gap, GapChange

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def junit_xml(found: AuditResult | AuditComparison) -> bytes:
    """A test case for each gap. One that is a gap, or worse, fails. One undecided is skipped."""
    cases: list[tuple[Gap | GapChange, bool, str]]
    if isinstance(found, AuditResult):
        cases = [
            (gap, flag, f"{gap_sentence(gap, found, standardised=flag)} {_reason(gap)}".rstrip())
            for gap, flag in found.judged_gaps()
        ]
    else:
        cases = [(each, each.standardised, change_sentence(each)) for each in found.changes]
    suite = Element("testsuite", name=f"isogloss audit against {found.reference}")
    for each, standardised, sentence in cases:
        name = each.metric + (f"[{each.positive}]" if each.positive is not None else "")
        name += f" in {each.within}" if each.within is not None else ""
        name += " (standardised)" if standardised else ""
        case = SubElement(suite, "testcase", classname=each.variety, name=name, time="0")
        if each.verdict in ("gap", "worse"):
            SubElement(case, "failure", type=str(each.verdict), message=sentence).text = sentence
        elif each.verdict in ("inconclusive", None):
            SubElement(case, "skipped", message=f"Inconclusive. {sentence}")
        else:
            SubElement(case, "system-out").text = sentence
    counts = {"tests": "testcase", "failures": "*/failure", "errors": "*/error"}
    for attribute, path in (counts | {"skipped": "*/skipped"}).items():
        suite.set(attribute, str(len(suite.findall(path))))
    root = Element("testsuites")
    root.append(suite)
    indent(root)
    text = _NOT_XML.sub("\ufffd", tostring(root, "unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'.encode()


def _reason(gap: Gap) -> str:
    """The sentence of an undefined gap has its reason already."""
    return gap.reason if gap.reason and gap.difference is not None else ""
