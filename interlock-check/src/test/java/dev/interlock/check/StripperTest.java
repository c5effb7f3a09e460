package dev.interlock.check;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.interlock.internal.point.Catalog;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StripperTest {
  private static final String EVERY_FORM = """
      interface Shared {
        YieldPoint POINT = YieldPoint.of("app::shared::before_x");
        default void pause() { POINT.block(); }
      }
      record Holder(YieldPoint point) {}
      public class Sample implements Shared, Callable<String> {
        static final YieldPoint A = YieldPoint.of("app::run::before_a");
        private static final String NAME = "app::run::before_f";
        static final Failpoint F = Failpoint.of(NAME);
        final YieldPoint own = A.forInstance(this);
        final StringBuilder log = new StringBuilder();

        void at(YieldPoint point) { point.block(); }
        void at(Failpoint point) { point.hit(); }
        Executor loop() { log.append("loop "); return task -> { throw new AssertionError(); }; }

        public String call() throws Exception {
          pause();
          at(log.length() > 0 ? A : new Holder(own).point());
          at(F);
          ((Runnable) A::block).run();
          List.of(A, own).forEach(YieldPoint::block);
          F.hitOrThrow(java.io.IOException::new);
          A.pass(loop()).thenRun(() -> log.append("passed "));
          own.pass(loop(), () -> log.append("continued "));
          CompletableFuture<String> stage = new CompletableFuture<>();
          log.append(A.after(stage, loop()) == stage);
          return log + F.hit(argument -> "injected").orElse(" plain");
        }
      }
      """;

  @TempDir
  Path folder;

  private Path jar(String text) throws IOException {
    Map<String, byte[]> entries =
        Fixtures.entries("", Fixtures.compile(text, folder.resolve("classes")));
    entries.put(Catalog.RESOURCE, "format 1\nyield app::run::before_a\n".getBytes(ISO_8859_1));
    return Fixtures.jar(folder.resolve("app.jar"), entries);
  }

  private static Object run(Path jar, ClassLoader parent) throws Exception {
    try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, parent)) {
      return ((Callable<?>) loader.loadClass("Sample").getConstructor().newInstance()).call();
    }
  }

  @Test
  void aStrippedJarBehavesAsWithPointsOffAndNeedsNoInterlock() throws Exception {
    Path jar = jar(EVERY_FORM);
    Object off = run(jar, getClass().getClassLoader());

    assertThat(Stripper.strip(jar, jar)).isEqualTo(3);

    assertThat(run(jar, ClassLoader.getPlatformClassLoader()))
        .isEqualTo(off)
        .isEqualTo("loop passed loop continued loop true plain");
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        assertThat(new String(zip.getInputStream(entry).readAllBytes(), ISO_8859_1))
            .as(entry.getName())
            .doesNotContain("dev/interlock", "YieldPoint", "Failpoint", "app::");
      }
    }
    assertThat(Stripper.strip(jar, jar)).isZero();
  }

  @Test
  void codeThatArmsAPointIsRefusedAndTheJarIsKept() throws IOException {
    Path jar = jar("class Debug { void park() { Gate.arm(\"app::run::before_a\"); } }");
    byte[] before = Files.readAllBytes(jar);

    assertThatThrownBy(() -> Stripper.strip(jar, jar))
        .hasMessageContainingAll("Debug.class", "park", "Gate.arm");

    assertThat(jar).hasBinaryContent(before);
    assertThat(folder).isDirectoryNotContaining("glob:**.tmp");
  }
}
