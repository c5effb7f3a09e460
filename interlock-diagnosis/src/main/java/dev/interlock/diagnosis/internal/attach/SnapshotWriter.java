package dev.interlock.diagnosis.internal.attach;

import dev.interlock.diagnosis.internal.snapshot.Hold;
import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import dev.interlock.diagnosis.internal.snapshot.ThreadState;
import dev.interlock.diagnosis.internal.snapshot.Wait;
import dev.interlock.finding.Location;
import java.io.DataOutput;
import java.io.IOException;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sends one snapshot from the probe to {@link SnapshotReader}, which is always of the same build. A
 * frame, or a stack that threads share, is spelt out once, and is a number from then on.
 */
final class SnapshotWriter {
  static final int NO_FRAME = -1;

  private static final int MAX_TEXT = 16_000;

  private final DataOutput out;
  private final Map<Location, Integer> frames = new HashMap<>();
  private final IdentityHashMap<List<Location>, Integer> stacks = new IdentityHashMap<>();

  SnapshotWriter(DataOutput out) {
    this.out = out;
  }

  void write(Snapshot snapshot) throws IOException {
    each(snapshot.threads(), this::thread);
    out.writeInt(snapshot.threadCount());
    out.writeBoolean(snapshot.complete());
    each(List.copyOf(snapshot.backlogs().entrySet()), backlog -> {
      resource(backlog.getKey());
      out.writeInt(backlog.getValue());
    });
    each(snapshot.gaps(), this::text);
  }

  private void thread(ThreadState thread) throws IOException {
    out.writeLong(thread.id());
    text(thread.name());
    text(thread.state().name());
    stack(thread.stack());
    Wait wait = thread.waiting();
    out.writeBoolean(wait != null);
    if (wait != null) {
      resource(wait.resource());
      text(wait.mode().name());
      out.writeBoolean(wait.timed());
    }
    each(thread.holds(), this::hold);
    out.writeBoolean(thread.idle());
    out.writeLong(thread.progress());
  }

  private void stack(List<Location> stack) throws IOException {
    int next = stacks.size();
    int number = stacks.computeIfAbsent(stack, unseen -> next);
    out.writeInt(number);
    if (number == next) {
      each(stack, this::frame);
    }
  }

  private void hold(Hold hold) throws IOException {
    resource(hold.resource());
    text(hold.mode().name());
    frame(hold.site());
  }

  private void resource(Resource resource) throws IOException {
    text(resource.type().name());
    text(resource.key());
    text(resource.label());
  }

  private void frame(@Nullable Location frame) throws IOException {
    int next = frames.size();
    int number = frame == null ? NO_FRAME : frames.computeIfAbsent(frame, unseen -> next);
    out.writeInt(number);
    if (frame != null && number == next) {
      String file = frame.file();
      text(frame.className());
      text(frame.method());
      text(file == null ? "" : file);
      out.writeInt(frame.line());
    }
  }

  private void text(String text) throws IOException {
    out.writeUTF(text.length() > MAX_TEXT ? text.substring(0, MAX_TEXT) : text);
  }

  private <T> void each(List<T> elements, Part<T> part) throws IOException {
    out.writeInt(elements.size());
    for (T element : elements) {
      part.write(element);
    }
  }

  private interface Part<T> {
    void write(T element) throws IOException;
  }
}
