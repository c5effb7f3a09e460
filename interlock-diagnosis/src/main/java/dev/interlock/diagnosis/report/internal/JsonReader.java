package dev.interlock.diagnosis.report.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.jr.ob.JSON;
import dev.interlock.diagnosis.report.LockRow;
import dev.interlock.diagnosis.report.OrderEdge;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.diagnosis.report.ReportJson;
import dev.interlock.diagnosis.report.StackGroup;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Location;
import dev.interlock.finding.Participant;
import dev.interlock.finding.Status;
import dev.interlock.internal.Text;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads {@code findings.json}. Unknown fields are skipped, and absent lists are empty. */
public final class JsonReader {
  private JsonReader() {}

  public static Report read(InputStream in, String source) throws IOException {
    try {
      return report(Fields.of("the document", JSON.std.anyFrom(in)));
    } catch (JsonProcessingException malformed) {
      throw refusal(source, malformed.getOriginalMessage(), malformed);
    } catch (CharConversionException | IllegalArgumentException wrongShape) {
      throw refusal(source, wrongShape.getMessage(), wrongShape);
    }
  }

  private static IOException refusal(String source, @Nullable String why, Exception cause) {
    return new IOException(source + " is not a findings.json that can be read: " + why, cause);
  }

  private static Report report(Fields json) {
    Number format = json.required("format", Number.class);
    if (!format.equals(ReportJson.FORMAT)) {
      throw new IllegalArgumentException(
          "it has format " + format + ", and this version reads format " + ReportJson.FORMAT);
    }
    json.required("findings", List.class);
    Number threadCount = json.optional("threadCount", Number.class);
    return new Report(
        json.textOrEmpty("subject"),
        json.objects("findings", JsonReader::finding),
        json.strings("notes"),
        threadCount == null ? OptionalInt.empty() : OptionalInt.of(threadCount.intValue()),
        json.objects("stacks", JsonReader::group),
        json.objects("orderEdges", JsonReader::edge),
        json.objects("locks", JsonReader::lock),
        json.strings("notCovered"));
  }

  private static Finding finding(Fields json) {
    return new Finding(
        json.choice("kind", Kind.values(), Kind::id),
        json.choice("status", Status.values(), Status::id),
        json.text("summary"),
        json.textOrEmpty("advice"),
        json.objects("threads", JsonReader::participant),
        json.objects("locations", JsonReader::location),
        json.strings("bystanders"));
  }

  private static Participant participant(Fields json) {
    return new Participant(
        json.text("name"),
        json.number("id").longValue(),
        json.objects("holds", held -> new Participant.Held(held.text("what"), site(held))),
        json.optional("wants", String.class),
        json.objects("stack", JsonReader::location));
  }

  private static StackGroup group(Fields json) {
    return new StackGroup(
        json.strings("names"), json.text("state"), json.objects("frames", JsonReader::location));
  }

  private static OrderEdge edge(Fields json) {
    return new OrderEdge(json.text("from"), json.text("to"), site(json));
  }

  private static LockRow lock(Fields json) {
    return new LockRow(
        json.text("lock"),
        json.text("site"),
        json.text("mode"),
        json.number("count").longValue(),
        json.number("waitSeconds").doubleValue(),
        json.number("waitP99").doubleValue(),
        json.number("holdSeconds").doubleValue(),
        json.number("holdP99").doubleValue());
  }

  private static @Nullable Location site(Fields json) {
    Object site = json.optional("site", Object.class);
    return site == null ? null : location(Fields.of("\"site\"", site));
  }

  private static Location location(Fields json) {
    return new Location(
        json.text("class"),
        json.text("method"),
        json.optional("file", String.class),
        json.number("line").intValue());
  }

  /** A JSON object, whose accessors name the field that is absent or of the wrong type. */
  private record Fields(Map<?, ?> values) {
    static Fields of(String what, @Nullable Object value) {
      return new Fields(cast(what, value, Map.class));
    }

    private static <T> T cast(String what, @Nullable Object value, Class<T> type) {
      if (!type.isInstance(value)) {
        throw new IllegalArgumentException(
            what + (value == null ? " is missing" : " has the wrong type"));
      }
      return type.cast(value);
    }

    <T> T required(String name, Class<T> type) {
      return cast('"' + name + '"', values.get(name), type);
    }

    <T> @Nullable T optional(String name, Class<T> type) {
      return values.get(name) == null ? null : required(name, type);
    }

    String text(String name) {
      return required(name, String.class);
    }

    String textOrEmpty(String name) {
      return Objects.requireNonNullElse(optional(name, String.class), "");
    }

    Number number(String name) {
      return Objects.requireNonNullElse(optional(name, Number.class), 0);
    }

    <E> E choice(String name, E[] choices, Function<E, String> id) {
      String given = text(name);
      for (E choice : choices) {
        if (id.apply(choice).equals(given)) {
          return choice;
        }
      }
      throw new IllegalArgumentException("there is no " + name + " " + Text.quoted(given));
    }

    List<String> strings(String name) {
      String what = "an element of \"" + name + '"';
      return list(name).stream().map(item -> cast(what, item, String.class)).toList();
    }

    <T> List<T> objects(String name, Function<Fields, T> reader) {
      String what = "an element of \"" + name + '"';
      return list(name).stream().map(item -> reader.apply(of(what, item))).toList();
    }

    private List<?> list(String name) {
      List<?> list = optional(name, List.class);
      return list == null ? List.of() : list;
    }
  }
}
