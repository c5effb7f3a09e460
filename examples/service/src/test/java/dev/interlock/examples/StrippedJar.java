package dev.interlock.examples;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/**
 * Runs beside the ordinary tests when the build repeats them on the stripped jar, and only then.
 */
class StrippedJar {
  @Test
  void theServiceUnderTestMentionsNoPoint() throws Exception {
    File jar = new File(TimestampService.class
        .getProtectionDomain()
        .getCodeSource()
        .getLocation()
        .toURI());
    assertThat(jar.getName()).endsWith("-stripped.jar");

    try (ZipFile zip = new ZipFile(jar)) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        assertThat(new String(zip.getInputStream(entry).readAllBytes(), ISO_8859_1))
            .as(entry.getName())
            .doesNotContain("YieldPoint", "Failpoint", "::before_", "::after_", "::between_");
      }
    }
  }
}
