package dev.interlock.diagnosis.report;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.interlock.testing.Programs;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Opens a report in headless Chromium, and runs a test's script in the page. */
final class Chromium {
  private Chromium() {}

  /**
   * Returns the object that {@code script}, the body of an async function, returns. It may call
   * {@code all(selector)} for elements, {@code texts(selector)}, and {@code type(text)} to search.
   */
  static Map<String, Object> evaluate(Report report, Path directory, String script)
      throws IOException, InterruptedException {
    ReportFiles.write(report, directory);
    Path page = directory.resolve(ReportFiles.HTML);
    Files.writeString(page, """
        <script>
        const all = (selector) => [...document.querySelectorAll(selector)];
        const texts = (selector) => all(selector).map((element) => element.textContent.trim());
        const type = (text) => new Promise((done) => {
          all("#search")[0].value = text;
          all("#search")[0].dispatchEvent(new Event("input"));
          setTimeout(done, 100);
        });
        (async () => { %s })().catch((error) => ({ error: String(error) })).then((result) =>
          document.body.setAttribute("data-result", encodeURIComponent(JSON.stringify(result))));
        </script>
        """.formatted(script), APPEND);
    Matcher result = Pattern.compile("<body data-result=\"([^\"]*)\"").matcher(dom(page));
    assertThat(result.find()).as("the script finished").isTrue();
    return JSON.std.mapFrom(URLDecoder.decode(result.group(1), StandardCharsets.UTF_8));
  }

  private static String dom(Path page) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(("--headless --disable-gpu"
            + " --disable-quic --no-first-run --disable-background-networking --disable-sync"
            + " --disable-component-update --virtual-time-budget=10000 --dump-dom")
        .split(" ")));
    command.add(0, Programs.require("chromium"));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox"); // It refuses to start as root otherwise.
    }
    command.add("--user-data-dir=" + page.resolveSibling("profile"));
    command.add(page.toUri().toString());
    Path dom = page.resolveSibling("dom.html");
    Process browser = new ProcessBuilder(command)
        .redirectOutput(dom.toFile())
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start();
    try {
      assertThat(browser.waitFor(120, TimeUnit.SECONDS)).as("Chromium finished").isTrue();
    } finally {
      browser.destroyForcibly();
    }
    return Files.readString(dom);
  }
}
