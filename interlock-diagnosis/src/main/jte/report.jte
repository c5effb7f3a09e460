@import dev.interlock.diagnosis.report.Report
@import dev.interlock.diagnosis.report.internal.*
@import dev.interlock.finding.Finding
@import java.util.List
@import static dev.interlock.internal.Text.printable
@param Report report
!{List<Finding> findings = Verdict.worstFirst(report);}
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${Verdict.tally(report)} · Interlock</title>
$unsafe{"<style>" + Page.STYLE + "</style>"}
</head>
<body>
<svg width="0" height="0" class="defs" aria-hidden="true">
  <marker id="head-plain" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="7" markerHeight="7" orient="auto"><path d="M0 0L10 5L0 10z"></path></marker>
  <marker id="head-cycle" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="6" markerHeight="6" orient="auto"><path d="M0 0L10 5L0 10z"></path></marker>
</svg>
<header class="${Page.tone(report)}">
  <p class="scope"><b>Interlock</b> ${printable(Verdict.scope(report))}</p>
  <h1>${Verdict.tally(report)}</h1>
  @if(!findings.isEmpty())
  <p class="cause">${printable(findings.get(0).summary())}</p>
  @endif
  <nav>
    @if(!findings.isEmpty())<a href="#findings">Findings</a>@endif
    @if(!report.notes().isEmpty())<a href="#notes">Notes</a>@endif
    @if(!report.locks().isEmpty())<a href="#locks">Locks</a>@endif
    @if(!report.orderEdges().isEmpty())<a href="#order">Lock order</a>@endif
    @if(!report.stacks().isEmpty())<a href="#threads">Threads</a>@endif
    @if(!report.notCovered().isEmpty())<a href="#uncovered">Not covered</a>@endif
  </nav>
</header>
<main>
@if(!findings.isEmpty())
<section id="findings" aria-label="Findings">
  @for(int i = 0; i < Math.min(findings.size(), Page.MAX_FINDINGS); i++)
  @template.finding(finding = findings.get(i), open = i < 3, title = i == 0 ? Page.subtitle(findings.get(0)) : findings.get(i).summary())
  @endfor
  @template.more(total = findings.size(), shown = Page.MAX_FINDINGS)
</section>
@endif
@template.list(id = "notes", title = "Notes", items = report.notes())
@if(!report.locks().isEmpty())
@template.locks(rows = report.locks())
@endif
@if(!report.orderEdges().isEmpty())
@template.order(graph = new OrderDrawing(report.orderEdges()))
@endif
@if(!report.stacks().isEmpty())
<section id="threads">
  <h2>Threads</h2>
  <div class="search">
    <input id="search" type="search" placeholder="Search names, states and frames" aria-label="Search threads">
    <span id="matches" role="status"></span>
  </div>
  <noscript><p>This section needs JavaScript. findings.json has every stack.</p></noscript>
  <div id="groups"></div>
  <button id="more" hidden>Show more</button>
  <div id="stack-data" hidden>${StackData.json(report.stacks())}</div>
  $unsafe{"<script>" + Page.SCRIPT + "</script>"}
</section>
@endif
@template.list(id = "uncovered", title = "Not covered", items = report.notCovered())
</main>
</body>
</html>
