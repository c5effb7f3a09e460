@import dev.interlock.diagnosis.report.internal.*
@import dev.interlock.finding.*
@import static dev.interlock.internal.Text.printable
@param Finding finding
@param boolean open
@param String title
<details class="card finding ${Page.tone(finding)}" open="${open}">
  <summary><span class="badge">${Verdict.label(finding)}</span> ${printable(title)}</summary>
  @for(Drawing drawing : WaitDrawing.of(finding).stream().toList())
  @template.drawing(drawing = drawing, label = "Who waits for what")
  @endfor
  @if(!finding.advice().isEmpty())
  <p class="fix"><b>Fix</b> ${printable(finding.advice())}</p>
  @endif
  <div class="participants">
    @for(Participant thread : Page.first(finding.threads(), Page.MAX_THREADS))
    <div class="participant">
      <h3>${printable(thread.name())}</h3>
      <dl>
        @for(Participant.Held held : thread.holds())
        <dt>holds</dt>
        <dd>${printable(held.what())}@if(held.site() != null)<span class="site">taken at ${printable(held.site().toString())}</span>@endif</dd>
        @endfor
        @if(thread.wants() != null)
        <dt>wants</dt>
        <dd>${printable(thread.wants())}</dd>
        @endif
      </dl>
      @template.stack(frames = thread.stack())
    </div>
    @endfor
  </div>
  @template.more(total = finding.threads().size(), shown = Page.MAX_THREADS)
  @if(finding.threads().stream().allMatch(thread -> thread.stack().isEmpty()))
  @template.stack(frames = finding.locations())
  @endif
  @if(!finding.bystanders().isEmpty())
  <details class="bystanders">
    <summary>${Words.count(finding.bystanders().size(), "thread")} queued behind it</summary>
    <p class="names">${printable(String.join(", ", finding.bystanders()))}</p>
  </details>
  @endif
</details>
