package dev.interlock.internal.point;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.interlock.point.Failpoint;
import dev.interlock.point.Gate;
import dev.interlock.point.YieldPoint;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogTest {
  @TempDir
  Path directory;

  @Test
  void onlyListedOrDeclaredNamesCanBeArmed() throws IOException {
    String saved = String.join(
        "\r\n",
        "\uFEFFformat 1",
        "",
        " yield  listed::open::before_lock",
        "format 1",
        "failpoint listed::open::before_read");
    withCatalog(saved, () -> {
      Gate.at("listed::open::before_lock").optional().arm().close();
      Failpoint.configure("listed::open::before_read", "off").close();
      YieldPoint.of("unlisted::open::before_lock").gate().optional().arm().close();

      assertThatIllegalArgumentException()
          .isThrownBy(() -> Gate.arm("listed::open::before_lok"))
          .withMessageContaining("Did you mean \"listed::open::before_lock\"");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> new Control().configureAll("listed::open::before_lock=off"))
          .withMessageContaining("the name of a yield point");
    });
  }

  @Test
  void aLibrarysListDoesNotRefuseTheSitesOfOtherModules() throws IOException {
    withCatalog("format 1\nyield library::open::before_lock\n", () -> {
      try (Gate gate = Gate.arm("service::start::before_bind")) {
        YieldPoint.of("service::start::before_bind").pass(Runnable::run);
      }
      Failpoint.configure("service::start::before_listen", "off").close();

      assertThatIllegalArgumentException()
          .isThrownBy(() -> Gate.arm("libary::open::before_lock"))
          .withMessageContaining("Did you mean \"library::open::before_lock\"");
    });
  }

  @Test
  void anotherFormatIsNamed() throws IOException {
    withCatalog(
        "format 2\n",
        () -> assertThatIllegalStateException()
            .isThrownBy(() -> Gate.arm("listed::other::before_lock"))
            .withMessageContaining(Catalog.RESOURCE));
  }

  void withCatalog(String text, Runnable test) throws IOException {
    Path file = directory.resolve(Catalog.RESOURCE);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {directory.toUri().toURL()}, before)) {
      thread.setContextClassLoader(loader);
      test.run();
    } finally {
      thread.setContextClassLoader(before);
    }
  }
}
