package dev.interlock.watchdog.internal.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class BundleStoreTest {
  private static final int KIB = 1024;

  @TempDir
  Path directory;

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void onlyTheOwnerCanReadABundle() throws IOException {
    Path bundle = write(Limits.DEFAULT, 1);
    assertThat(bundle.getFileName().toString()).matches("hang-\\d{8}T\\d{6}\\.\\d{3}Z");
    assertThat(permissions(bundle)).isEqualTo("rwx------");
    assertThat(permissions(bundle.resolve("data"))).isEqualTo("rw-------");
    assertThat(permissions(bundle.resolve("bundle.json"))).isEqualTo("rw-------");
  }

  @Test
  void keepsTheNewestByNumberAndBySize() throws IOException {
    Limits limits = new Limits(2, 200 * KIB);
    write(limits, 1);
    Path second = write(limits, 1);
    Path third = write(limits, 120 * KIB);
    assertThat(directory.toFile().listFiles()).containsOnly(second.toFile(), third.toFile());
    Path fourth = write(limits, 120 * KIB);
    assertThat(directory.toFile().listFiles()).containsOnly(fourth.toFile());
  }

  @Test
  void deletesOnlyWhatItWrote() throws IOException {
    Limits one = new Limits(1, 200 * KIB);
    Path foreign = Files.createDirectory(directory.resolve("hang-19990101T000000.000Z"));
    Files.writeString(foreign.resolve("data"), "mine");
    Files.writeString(foreign.resolve("bundle.json"), "{\"files\": [\"data\"]}");
    Path renamed = Files.move(write(one, 1), directory.resolve("hang-keep"));
    Path annotated = write(one, 1);
    Files.writeString(annotated.resolve("notes.txt"), "mine");
    write(one, 1);
    assertThat(foreign.toFile().list()).hasSize(2);
    assertThat(renamed.toFile().list()).hasSize(2);
    assertThat(annotated.toFile().list()).containsExactly("notes.txt");
  }

  @Test
  void aPartThatFailsOrDoesNotFitIsLeftOutAndNamed() throws IOException {
    try (Draft draft = new BundleStore(directory, new Limits(1, 64 * KIB)).begin()) {
      draft.add("huge", out -> out.write(new byte[100 * KIB]));
      draft.add("broken", out -> {
        out.write(new byte[10 * KIB]);
        throw new IOException("no answer");
      });
      draft.addText("small", "kept");
      Path bundle = draft.publish();
      assertThat(bundle.toFile().list()).containsOnly("small", "bundle.json");
      assertThat(bundle.resolve("bundle.json")).content().contains("larger than", "no answer");
    }
  }

  @Test
  void aFailureOfTheDiskLeavesNothingAndCostsNoOlderBundle() throws IOException {
    Limits one = new Limits(1, 200 * KIB);
    Path older = write(one, 1);
    try (Draft draft = new BundleStore(directory, one).begin()) {
      // An interrupt closes the file's channel, so the write fails as it would on a full disk.
      assertThatIOException()
          .isThrownBy(() -> draft.add("data", out -> {
            Thread.currentThread().interrupt();
            out.write(new byte[20 * KIB]);
          }));
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(directory.toFile().listFiles()).containsOnly(older.toFile());
  }

  @Test
  void aCrashLeavesNoBundleAndItsDraftIsClearedLater() throws IOException {
    new BundleStore(directory, Limits.DEFAULT).begin().addText("data", "half");
    Path draft = directory.toFile().listFiles()[0].toPath();
    assertThat(draft.getFileName().toString()).startsWith(".");
    write(Limits.DEFAULT, 1);
    assertThat(draft).as("another process may still be writing it").exists();
    Files.setLastModifiedTime(draft, FileTime.fromMillis(0));
    write(Limits.DEFAULT, 1);
    assertThat(draft).doesNotExist();
  }

  @Test
  void aDamagedManifestNeverClaimsAForeignFile() throws IOException {
    Path bundle = write(Limits.DEFAULT, 1);
    Files.writeString(bundle.resolve("notes.txt"), "mine");
    Path manifest = bundle.resolve(Manifest.FILE);
    String clean = Files.readString(manifest);
    for (int seed = 0; seed < Integer.getInteger("fuzz.rounds", 300); seed++) {
      Random random = new Random(seed);
      int from = random.nextInt(clean.length());
      int to = from + random.nextInt(clean.length() - from);
      byte[] damaged = (clean.substring(0, random.nextBoolean() ? from : to)
              + clean.substring(random.nextBoolean() ? from : to))
          .getBytes(UTF_8);
      damaged[random.nextInt(damaged.length)] ^=
          (byte) (random.nextBoolean() ? 0 : random.nextInt());
      Files.write(manifest, damaged);
      assertThat(Manifest.filesOf(bundle).orElse(List.of()))
          .as("seed %d", seed)
          .isSubsetOf(List.of(bundle.resolve("data")));
    }
  }

  private Path write(Limits limits, int bytes) throws IOException {
    try (Draft draft = new BundleStore(directory, limits).begin()) {
      draft.add("data", out -> out.write(new byte[bytes]));
      return draft.publish();
    }
  }

  private static String permissions(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }
}
