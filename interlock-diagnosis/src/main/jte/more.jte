@import dev.interlock.diagnosis.report.internal.Words
@param int total
@param int shown
@if(total > shown)
<p class="muted">${Words.number(total - shown)} more in findings.json.</p>
@endif
