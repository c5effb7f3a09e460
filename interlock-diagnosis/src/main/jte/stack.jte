@import dev.interlock.diagnosis.report.internal.FrameRun
@import dev.interlock.finding.Location
@import java.util.List
@param List<Location> frames
@if(!frames.isEmpty())
<div class="stack">
  @for(FrameRun run : FrameRun.of(frames))
  @if(run.folded())
  <details><summary>${run.label()}</summary><pre class="library">${run.text()}</pre></details>
  @else
  <pre class="${run.library() ? "library" : "own"}">${run.text()}</pre>
  @endif
  @endfor
</div>
@endif
