@import dev.interlock.diagnosis.report.internal.Page
@import java.util.List
@import static dev.interlock.internal.Text.printable
@param String id
@param String title
@param List<String> items
@if(!items.isEmpty())
<section id="${id}">
  <h2>${title}</h2>
  <ul class="card">
    @for(String item : Page.first(items, Page.MAX_ROWS))
    <li>${printable(item)}</li>
    @endfor
  </ul>
  @template.more(total = items.size(), shown = Page.MAX_ROWS)
</section>
@endif
