package dev.interlock.diagnosis.internal.attach;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.UserPrincipal;

/** A private temporary folder that another process can use too, even from inside a container. */
final class SharedFolder implements AutoCloseable {
  private static final String PREFIX = "interlock-";

  private final Path here;
  private final Path inTarget;

  private SharedFolder(Path here, Path inTarget) {
    this.here = here;
    this.inTarget = inTarget;
  }

  /** Returns an empty folder that belongs to the user of process {@code pid}. */
  static SharedFolder with(long pid) throws IOException {
    return with(pid, folder -> {});
  }

  /** Returns a folder that is filled first, and only then handed to the process's user. */
  static SharedFolder with(long pid, Contents contents) throws IOException {
    Path process = Path.of("/proc", Long.toString(pid));
    Path targetTmp = process.resolve("root/tmp");
    boolean viaProc = Files.isWritable(targetTmp);
    Path here =
        viaProc ? Files.createTempDirectory(targetTmp, PREFIX) : Files.createTempDirectory(PREFIX);
    Path inTarget = viaProc ? Path.of("/tmp").resolve(here.getFileName()) : here;
    // The path through /proc is gone once the process is, and could then not be cleaned up.
    SharedFolder folder = new SharedFolder(Files.isDirectory(inTarget) ? inTarget : here, inTarget);
    try {
      contents.writeTo(folder);
      if (viaProc) {
        folder.handTo(Files.getOwner(process));
      }
      return folder;
    } catch (IOException | RuntimeException failure) {
      folder.close();
      throw failure;
    }
  }

  /** What a folder starts with. */
  interface Contents {
    void writeTo(SharedFolder folder) throws IOException;
  }

  Path here(String name) {
    return here.resolve(name);
  }

  String inTarget(String name) {
    return inTarget.resolve(name).toString();
  }

  private void handTo(UserPrincipal owner) throws IOException {
    if (!owner.equals(Files.getOwner(here))) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(here)) {
        for (Path file : files) {
          Files.getFileAttributeView(file, PosixFileAttributeView.class, LinkOption.NOFOLLOW_LINKS)
              .setOwner(owner);
        }
      }
      Files.setOwner(here, owner);
    }
  }

  @Override
  public void close() {
    try {
      if (Files.isDirectory(here, LinkOption.NOFOLLOW_LINKS)) {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(here)) {
          for (Path file : files) {
            Files.delete(file);
          }
        }
      }
      Files.delete(here);
    } catch (IOException inUse) {
      // Windows keeps a jar locked while the target runs; a leftover is no reason to fail.
    }
  }
}
