package dev.interlock.diagnosis.report.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.interlock.diagnosis.report.LockRow;
import dev.interlock.diagnosis.report.OrderEdge;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.diagnosis.report.ReportJson;
import dev.interlock.diagnosis.report.StackGroup;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Location;
import dev.interlock.finding.Participant;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Streams a report as {@code findings.json}, each element of an array on a line of its own. */
public final class JsonWriter {
  private static final JsonFactory FACTORY =
      JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();

  private static final Separators SEPARATORS = Separators.createDefaultInstance()
      .withObjectFieldValueSpacing(Separators.Spacing.NONE)
      .withArrayEmptySeparator("");

  private interface Part<T> {
    void write(T value) throws IOException;
  }

  private final JsonGenerator json;

  private JsonWriter(JsonGenerator json) {
    this.json = json;
  }

  public static void write(Report report, OutputStream out) throws IOException {
    try (JsonGenerator json = FACTORY.createGenerator(out)) {
      json.setPrettyPrinter(new DefaultPrettyPrinter(SEPARATORS)
          .withObjectIndenter(DefaultPrettyPrinter.NopIndenter.instance)
          .withArrayIndenter(new DefaultIndenter(" ", "\n")));
      new JsonWriter(json).report(report);
      json.writeRaw('\n');
    }
  }

  private void report(Report report) throws IOException {
    json.writeStartObject();
    json.writeNumberField("format", ReportJson.FORMAT);
    json.writeStringField("subject", report.subject());
    if (report.threadCount().isPresent()) {
      json.writeNumberField("threadCount", report.threadCount().getAsInt());
    }
    objects("findings", report.findings(), this::finding);
    strings("notes", report.notes());
    strings("notCovered", report.notCovered());
    objects("locks", report.locks(), this::lock);
    objects("orderEdges", report.orderEdges(), this::edge);
    objects("stacks", report.stacks(), this::group);
    json.writeEndObject();
  }

  private void finding(Finding finding) throws IOException {
    json.writeStringField("kind", finding.kind().id());
    json.writeStringField("status", finding.status().id());
    json.writeStringField("summary", finding.summary());
    json.writeStringField("advice", finding.advice());
    objects("threads", finding.threads(), this::participant);
    objects("locations", finding.locations(), this::location);
    strings("bystanders", finding.bystanders());
  }

  private void participant(Participant thread) throws IOException {
    json.writeStringField("name", thread.name());
    json.writeNumberField("id", thread.id());
    optional("wants", thread.wants());
    objects("holds", thread.holds(), held -> {
      json.writeStringField("what", held.what());
      site(held.site());
    });
    objects("stack", thread.stack(), this::location);
  }

  private void lock(LockRow row) throws IOException {
    json.writeStringField("lock", row.lock());
    json.writeStringField("site", row.site());
    json.writeStringField("mode", row.mode());
    json.writeNumberField("count", row.count());
    json.writeNumberField("waitSeconds", row.waitSeconds());
    json.writeNumberField("waitP99", row.waitP99());
    json.writeNumberField("holdSeconds", row.holdSeconds());
    json.writeNumberField("holdP99", row.holdP99());
  }

  private void edge(OrderEdge edge) throws IOException {
    json.writeStringField("from", edge.from());
    json.writeStringField("to", edge.to());
    site(edge.site());
  }

  private void group(StackGroup group) throws IOException {
    json.writeStringField("state", group.state());
    strings("names", group.names());
    objects("frames", group.frames(), this::location);
  }

  private void site(@Nullable Location site) throws IOException {
    if (site != null) {
      json.writeObjectFieldStart("site");
      location(site);
      json.writeEndObject();
    }
  }

  private void location(Location location) throws IOException {
    json.writeStringField("class", location.className());
    json.writeStringField("method", location.method());
    optional("file", location.file());
    json.writeNumberField("line", location.line());
  }

  private void optional(String name, @Nullable String value) throws IOException {
    if (value != null) {
      json.writeStringField(name, value);
    }
  }

  private void strings(String name, List<String> values) throws IOException {
    json.writeFieldName(name);
    json.writeArray(values.toArray(String[]::new), 0, values.size());
  }

  private <T> void objects(String name, List<T> values, Part<T> fields) throws IOException {
    json.writeArrayFieldStart(name);
    for (T value : values) {
      json.writeStartObject();
      fields.write(value);
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
