package dev.interlock.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.internal.point.Catalog;
import dev.interlock.testing.Child;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SitesTest {
  private static final String MAIN = """
      class Store {
        static final YieldPoint WRITTEN = YieldPoint.of("store::put::after_write");
        static final Failpoint FAILS = Failpoint.of("store::put::after_write");
        static final LockOrder ORDER = LockOrder.of("engine > conn / idle");
        final Mutex<int[]> conn = ORDER.mutex("conn", new int[1]);
        final RwLock<int[]> engine = ORDER.rwLock("engine", new int[1]);
        final Mutex<int[]> cache = Mutex.of("a|b", new int[1], LockOption.BRIEF);
        Guard<int[]> conn() { return conn.lock(); }
        void put() { engine.runRead(e -> { try (Guard<int[]> g = conn()) { FAILS.hit(); } }); WRITTEN.block(); }
      }
      """;
  private static final String TEST = """
      class StoreTest {
        void byField() { Store.WRITTEN.forInstance(this).arm(); }
        void byName() { Runnable later = () -> Gate.arm("store::put::after_write"); }
      }
      """;

  @TempDir
  Path folder;

  private Sites sites(String main) throws IOException {
    Path classes = Fixtures.compile(main, folder.resolve("main"));
    Path tests = Fixtures.compile(TEST, folder.resolve("test"), classes);
    return Sites.of(new Inputs(List.of(classes), List.of(), List.of(tests)));
  }

  @Test
  void listsPointsWithTheirTestsAndLocksWithTheirTakers() throws IOException {
    assertThat(sites(MAIN).table().replace("Sample.java", "")).isEqualTo("""
        | Point | Kind | Declared in | Reached in | Armed by |
        |---|---|---|---|---|
        | `store::put::after_write` | yield point | `Store` (:3) | `Store.put` (:10) | `StoreTest.byField` (:3), `StoreTest.byName` (:4) |
        | `store::put::after_write` | failpoint | `Store` (:4) | `Store.put` (:10) | - |

        | Lock | Rank | Type | Created in | Taken in |
        |---|---|---|---|---|
        | `engine` | 1 | RwLock | `Store` (:7) | `Store.put` (:10) |
        | `conn` | 2 | Mutex | `Store` (:6) | `Store.conn` (:9), `Store.put` (:10) |
        | `a\\|b` | - | Mutex, brief | `Store` (:8) | - |
        """);
  }

  @Test
  void aCopyStaysCurrentWhenLinesMoveButNotWhenASiteIsRenamed() throws IOException {
    Path copy = folder.resolve("SITES.md");
    String saved = "\uFEFF# Sites\n\n| Other | Table |\n|---|---|\n| a | b |\n\n"
        + sites(MAIN).table().replace(" | ", "   |  ").replace("|---", "| :-- ") + "\nMore text.\n";
    Files.writeString(copy, saved.replace("\n", "\r\n"));
    assertThat(sites("\n\n" + MAIN).differences(copy)).isEmpty();

    Sites renamed = sites(MAIN.replace("\"engine", "\"motor"));
    assertThat(renamed.differences(copy))
        .satisfiesExactly(
            row -> assertThat(row).startsWith("- | `engine`"),
            row -> assertThat(row).startsWith("+ | `motor`"));

    renamed.update(copy);
    assertThat(renamed.differences(copy)).isEmpty();
    assertThat(copy).content().contains("| a | b |\r\n", "More text.").doesNotContain("engine");
  }

  @Test
  void theCatalogListsEveryNameOrIsAbsent() throws IOException {
    Path catalog = folder.resolve(Catalog.RESOURCE);

    sites(MAIN).writeCatalog(folder);
    assertThat(catalog)
        .hasContent("format 1\nyield store::put::after_write\nfailpoint store::put::after_write");

    sites(MAIN + "class Computed { Object point(String name) { return YieldPoint.of(name); } }")
        .writeCatalog(folder);
    assertThat(catalog).doesNotExist();
  }

  @Test
  void withTheCatalogAMistypedNameFailsBeforeItsClassIsLoaded() throws Exception {
    sites(MAIN).writeCatalog(folder.resolve("main"));
    Path probe = Fixtures.compile("""
        class Probe {
          public static void main(String[] arguments) {
            Gate.arm("store::put::after_write");
            Failpoint.configure("store::put::after_write", "off");
            System.out.println("Armed the listed names.");
            Gate.arm("store::put::after_wirte");
          }
        }
        """, folder.resolve("probe"));
    Path output = folder.resolve("output.txt");

    Process java = new ProcessBuilder(
            Child.javaProgram(),
            "-Dinterlock.points=true",
            "-cp",
            String.join(
                File.pathSeparator,
                probe.toString(),
                folder.resolve("main").toString(),
                Fixtures.CLASS_PATH),
            "Probe")
        .redirectErrorStream(true)
        .redirectOutput(output.toFile())
        .start();
    try {
      assertThat(java.waitFor(2, TimeUnit.MINUTES)).isTrue();
    } finally {
      java.destroyForcibly();
    }

    assertThat(output)
        .content()
        .containsSubsequence(
            "Armed the listed names.", "IllegalArgumentException", "after_wirte", "after_write");
  }
}
