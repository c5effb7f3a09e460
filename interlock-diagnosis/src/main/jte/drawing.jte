@import dev.interlock.diagnosis.report.internal.Drawing
@import static dev.interlock.internal.Text.printable
@param Drawing drawing
@param String label
<div class="drawing">
<svg role="img" aria-label="${label}" width="${drawing.width()}" height="${drawing.height()}" viewBox="0 0 ${drawing.width()} ${drawing.height()}">
  @for(Drawing.Arrow arrow : drawing.arrows())
  <g class="arrow ${arrow.style()}">
    <title>${printable(arrow.hint())}</title>
    <path d="${arrow.path()}"></path>
    <text x="${arrow.x()}" y="${arrow.y()}">${arrow.label()}</text>
  </g>
  @endfor
  @for(Drawing.Box box : drawing.boxes())
  <g class="box ${box.style()}">
    <title>${printable(box.name())}</title>
    <rect x="${box.x() - box.width() / 2}" y="${box.y() - box.height() / 2}" width="${box.width()}" height="${box.height()}" rx="${box.style().equals("thread") ? 17 : 4}"></rect>
    <text x="${box.x()}" y="${box.y()}">${box.label()}</text>
  </g>
  @endfor
</svg>
</div>
