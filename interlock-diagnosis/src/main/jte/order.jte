@import dev.interlock.diagnosis.report.OrderEdge
@import dev.interlock.diagnosis.report.internal.*
@import static dev.interlock.internal.Text.printable
@param OrderDrawing graph
<section id="order">
  <h2>Lock order <small>an arrow leads from a held lock to one taken under it; red ones form a cycle</small></h2>
  <div class="card">
    @template.drawing(drawing = graph.drawing(), label = "The lock-order graph")
    @if(graph.isPartial())
    <p class="muted">The graph is large, so only part is drawn, cycles first.</p>
    @endif
    <details class="scroll">
      <summary>${Words.count(graph.edges().size(), "edge")}, with sites</summary>
      <table>
        <thead><tr><th>Held</th><th>Then taken</th><th>At</th></tr></thead>
        <tbody>
        @for(OrderEdge edge : Page.first(graph.edges(), Page.MAX_ROWS))
        <tr class="${graph.onCycle(edge) ? "suspect" : null}">
          <td>${printable(edge.from())}</td>
          <td>${printable(edge.to())}</td>
          <td class="code">${edge.site() == null ? "unknown" : printable(edge.site().toString())}</td>
        </tr>
        @endfor
        </tbody>
      </table>
      @template.more(total = graph.edges().size(), shown = Page.MAX_ROWS)
    </details>
  </div>
</section>
