"""The death report as Markdown."""

from scarbook.projections.audit.links import ChainLink
from scarbook.projections.audit.report import DeathReport
from scarbook.projections.wording.escaping import markdown_text


def _label(link: ChainLink) -> str:
    return (f"R{link.round} " if link.round else "") + f"#{link.entry}"


def death_markdown(report: DeathReport) -> str:
    chain = [f"- **{_label(link)}** {markdown_text(link.text)}" for link in report.chain]
    summary = [f"{markdown_text(line)}\n" for line in report.summary]
    return "\n".join([f"## {markdown_text(report.text)}", "", *chain, "", *summary])
