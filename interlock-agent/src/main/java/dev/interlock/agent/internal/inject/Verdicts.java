package dev.interlock.agent.internal.inject;

import dev.interlock.agent.internal.RunFolder;
import dev.interlock.internal.Text;
import dev.interlock.internal.point.InjectionFlag;
import dev.interlock.internal.point.InjectionTarget;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Says whether each flag's target exists. Alone, a JVM writes an error to its standard error. Under
 * {@code interlock run} it leaves a file, since the target may be meant for another JVM.
 */
final class Verdicts {
  private final @Nullable File run;
  private volatile boolean printed;

  Verdicts(@Nullable File run) {
    this.run = run;
  }

  void matched(InjectionTarget target) {
    leave(InjectionFlag.MATCHED, target, "");
  }

  void reached(InjectionTarget target) {
    leave(RunFolder.REACHED, target, "");
  }

  void unreached(InjectionTarget target) {
    if (run == null) {
      print(RunFolder.NOT_REACHED + Text.quoted(target.toString()));
    }
  }

  /** The JVM is about to print the error and exit. */
  void refused(InjectionTarget target) {
    leave(InjectionFlag.UNMATCHED, target, "");
  }

  void unmatched(InjectionTarget target, String problem) {
    if (!leave(InjectionFlag.UNMATCHED, target, problem)) {
      print(problem);
    }
  }

  void neverLoaded(InjectionTarget target, List<String> loaded) {
    List<String> nearest = InjectionFlag.nearestClasses(target, loaded);
    if (!leave(InjectionFlag.NOT_LOADED, target, String.join("\n", nearest))) {
      print(InjectionFlag.neverLoaded(target, nearest));
    }
  }

  boolean printedError() {
    return printed;
  }

  /** Returns whether the command will hear of it. */
  private boolean leave(String ending, InjectionTarget target, String detail) {
    if (run == null) {
      return false;
    }
    try (OutputStream out = new FileOutputStream(File.createTempFile("target", ending, run))) {
      out.write((target + "\n" + detail).getBytes(StandardCharsets.UTF_8));
      return true;
    } catch (IOException commandHasEnded) {
      return false;
    }
  }

  /** Not through {@code System.err}, which is the host's. */
  private void print(String message) {
    printed = true;
    try {
      new FileOutputStream(FileDescriptor.err)
          .write(("interlock: " + message + "\n").getBytes(StandardCharsets.UTF_8));
    } catch (IOException closed) {
      // There is nowhere else to say it.
    }
  }
}
