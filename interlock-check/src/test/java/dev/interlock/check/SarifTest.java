package dev.interlock.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import dev.interlock.diagnosis.report.Report;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SarifTest {
  @TempDir
  Path folder;

  private JsonNode validated(Report report, Sources sources) throws IOException {
    Path file = folder.resolve(Sarif.FILE);
    Sarif.write(report, sources, file);
    JsonNode sarif = new ObjectMapper().readTree(file.toFile());
    try (InputStream text = getClass().getResourceAsStream("/schema/sarif-schema-2.1.0.json")) {
      JsonSchema schema =
          JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7).getSchema(text);
      assertThat(schema.validate(sarif)).isEmpty();
      assertThat(schema.validate(sarif.get("runs")))
          .as("the validator can fail")
          .isNotEmpty();
    }
    return sarif.at("/runs/0/results");
  }

  @Test
  void validatesWithChainsCyclesAndNoDebugInformation() throws IOException {
    Path classes = folder.resolve("classes");
    Fixtures.compile(Fixtures.resource("jdk.java"), classes);
    Fixtures.compile(Fixtures.resource("points.java"), classes, "-g:none");
    Fixtures.compile(Fixtures.resource("loops.java"), classes);
    Report report = Fixtures.check(classes);
    Sources none = new Sources(folder, List.of());

    assertThat(validated(report, none)).hasSameSizeAs(report.findings());
    assertThat(validated(report.withFindings(List.of()), none)).isEmpty();
  }

  @Test
  void pointsAtTheSourceFile() throws IOException {
    Path classes = Fixtures.compile("""
        class App {
          void leak(Mutex<int[]> lock) { lock.lock(); }
        }
        """, folder.resolve("my app"));
    Report report = Fixtures.check(classes);
    Sources sources = new Sources(folder, List.of(Path.of("absent"), Path.of("my app-src")));

    JsonNode place = validated(report, sources).at("/0/locations/0/physicalLocation");

    assertThat(place.at("/artifactLocation/uri").asText()).isEqualTo("my%20app-src/Sample.java");
    assertThat(place.at("/region/startLine").asInt()).isEqualTo(3);
    Path source = folder.resolve("my app-src/Sample.java");
    assertThat(Files.exists(source)).isTrue();
    assertThat(sources.line(report.findings().get(0)).orElseThrow())
        .startsWith(source + ":3: guard-scope: ");
  }
}
