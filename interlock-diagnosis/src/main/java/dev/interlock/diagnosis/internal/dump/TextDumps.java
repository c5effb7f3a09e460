package dev.interlock.diagnosis.internal.dump;

import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import dev.interlock.finding.Location;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/*
 * Overview. One reader serves every text format, since they differ in spelling and not in shape: a
 * heading, then frames with lock lines among them, then perhaps a list of synchronizers. Each sort
 * of line is recognised wherever in the line it begins, which is what makes log prefixes harmless,
 * and any other line is skipped. Blank lines mean nothing, as journald drops them. A dump ends where
 * the next announces itself, or where a thread comes a second time.
 */
final class TextDumps {
  private static final int MAX_LINE = 8192;
  private static final String STATE = "java.lang.Thread.State:";

  private final Frames frames;
  private final Consumer<Dump> dumps;
  private Assembly dump;
  private @Nullable DeadlockSection section;
  private @Nullable DumpedThread thread;
  private Part part = Part.FRAMES;
  private boolean atomic = true;
  private boolean awaitsEnd;

  private enum Part {
    FRAMES,
    /** The frames of an exception that was logged meanwhile. */
    FOREIGN_FRAMES,
    SYNCHRONIZERS
  }

  TextDumps(Frames frames, Consumer<Dump> dumps) {
    this.frames = frames;
    this.dumps = dumps;
    this.dump = new Assembly(frames);
  }

  void line(String raw) throws IOException {
    Location known = frames.heldBy(raw);
    if (known != null && thread != null) {
      addFrame(thread, known);
    } else {
      unknownLine(raw);
    }
  }

  private void unknownLine(String raw) throws IOException {
    String line = Spacing.single(raw.strip());
    if (line.isEmpty() || line.length() > MAX_LINE || readFrame(raw, line)) {
      return;
    }
    DumpedThread next = Heading.read(raw.strip());
    if (next != null) {
      begin(next);
    } else if (line.contains("Full thread dump")) {
      endDump();
    } else if (line.contains("Found one Java-level deadlock")) {
      endThread();
      section = section == null ? new DeadlockSection() : section;
      section.nextDeadlock();
    } else if (line.contains("JNI global ref") || line.contains("<EndOfDump>")) {
      endThread();
      awaitsEnd = false;
    } else if (section != null) {
      sectionLine(section, line);
    } else if (thread != null) {
      threadLine(thread, line);
    }
  }

  private boolean readFrame(String raw, String line) {
    if (thread == null || !line.endsWith(")")) {
      return false;
    }
    Location frame = null;
    // A method's name may hold spaces, in Kotlin or Groovy, but a class's may not.
    for (int at = line.indexOf("at "); at >= 0 && frame == null; at = line.indexOf("at ", at + 1)) {
      if (at == 0 || !Character.isLetter(line.charAt(at - 1))) {
        frame = frames.parse(line.substring(at + "at ".length()));
      }
    }
    if (frame != null) {
      frames.foundIn(raw, frame);
    } else if (Heading.isNumberFirst(thread)) {
      frame = frames.parse(line.substring(line.lastIndexOf(' ', line.lastIndexOf('(')) + 1));
    }
    if (frame != null) {
      addFrame(thread, frame);
    }
    return frame != null;
  }

  private void addFrame(DumpedThread current, Location frame) {
    if (part == Part.FRAMES) {
      current.frame(frame);
    }
  }

  private void begin(DumpedThread next) throws IOException {
    endThread();
    if (section != null || dump.has(next)) {
      endDump();
    }
    thread = next;
    atomic &= !Heading.isNumberFirst(next);
    awaitsEnd |= next.heading.contains(" os_prio=");
  }

  private void threadLine(DumpedThread current, String line) {
    int state = line.indexOf(STATE);
    if (state >= 0) {
      current.surelyJava = true;
      Heading.readState(current, line.substring(state));
    } else if (line.contains("ocked ownable synchronizers")
        || line.contains("ocked synchronizers")) {
      part = Part.SYNCHRONIZERS;
    } else if (line.contains("Mounted virtual thread")) {
      current.stack.clear();
    } else if (part == Part.FRAMES && isException(line)) {
      part = Part.FOREIGN_FRAMES;
    } else {
      LockLines.read(current, line, part == Part.SYNCHRONIZERS);
    }
  }

  private static boolean isException(String line) {
    return line.contains("Exception:")
        || line.contains("Error:")
        || line.endsWith("Exception")
        || line.endsWith("Error");
  }

  /** The section repeats stacks, which count only if the dump's own part has been cut off. */
  private void sectionLine(DeadlockSection deadlocks, String line) throws IOException {
    int open = line.indexOf('"');
    if (line.endsWith("\":") && open < line.length() - 2) {
      endThread();
      String name =
          line.substring(Heading.afterPrefix(line, open, line.length() - 2) + 1, line.length() - 2);
      if (deadlocks.listsStacks() && dump.named(name).isEmpty()) {
        thread = new DumpedThread();
        thread.name = name;
      }
    } else if (thread != null) {
      threadLine(thread, line);
    } else {
      deadlocks.line(line);
    }
  }

  private void endThread() throws IOException {
    if (thread != null) {
      dump.add(thread);
    }
    thread = null;
    part = Part.FRAMES;
  }

  void endDump() throws IOException {
    endThread();
    if (section != null) {
      section.applyTo(dump);
    }
    Snapshot snapshot = dump.build();
    if (snapshot != null) {
      dumps.accept(
          new Dump(snapshot, atomic, awaitsEnd, atomic || dump.givesStates(), section != null));
    }
    dump = new Assembly(frames);
    section = null;
    atomic = true;
    awaitsEnd = false;
  }
}
