@import dev.interlock.diagnosis.report.LockRow
@import dev.interlock.diagnosis.report.internal.*
@import java.util.List
@import static dev.interlock.internal.Text.printable
@param List<LockRow> rows
<section id="locks">
  <h2>Locks <small>most waited for first</small></h2>
  @for(String advice : Page.first(LockAdvice.of(rows), Page.MAX_ROWS))
  <p class="fix"><b>Advice</b> ${advice}</p>
  @endfor
  <div class="card scroll">
  <table>
    <thead><tr><th>Lock</th><th>Site</th><th>Mode</th><th class="n">Taken</th><th class="n">Waited</th><th class="n">Wait p99</th><th class="n">Held</th><th class="n">Hold p99</th></tr></thead>
    <tbody>
    @for(LockRow row : Page.first(Page.worstFirst(rows), Page.MAX_ROWS))
    <tr>
      <th>${printable(row.lock())}</th>
      <td class="code">${printable(row.site())}</td>
      <td>${printable(row.mode())}</td>
      <td class="n">${Words.number(row.count())}</td>
      <td class="n">${Words.seconds(row.waitSeconds())}</td>
      <td class="${row.waitP99() > 1 ? "n suspect" : "n"}">${Words.bound(row.waitP99())}</td>
      <td class="n">${Words.seconds(row.holdSeconds())}</td>
      <td class="${row.holdP99() > 1 ? "n suspect" : "n"}">${Words.bound(row.holdP99())}</td>
    </tr>
    @endfor
    </tbody>
  </table>
  </div>
  @template.more(total = rows.size(), shown = Page.MAX_ROWS)
</section>
