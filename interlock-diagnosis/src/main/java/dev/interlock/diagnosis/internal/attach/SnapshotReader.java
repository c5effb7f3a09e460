package dev.interlock.diagnosis.internal.attach;

import dev.interlock.diagnosis.internal.snapshot.Hold;
import dev.interlock.diagnosis.internal.snapshot.Mode;
import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import dev.interlock.diagnosis.internal.snapshot.ThreadState;
import dev.interlock.diagnosis.internal.snapshot.Wait;
import dev.interlock.finding.Location;
import java.io.DataInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Receives one snapshot from {@link SnapshotWriter}. */
final class SnapshotReader {
  private final DataInput in;
  private final List<Location> frames = new ArrayList<>();
  private final List<List<Location>> stacks = new ArrayList<>();

  SnapshotReader(DataInput in) {
    this.in = in;
  }

  Snapshot read() throws IOException {
    List<ThreadState> threads = each(this::thread);
    int threadCount = in.readInt();
    boolean complete = in.readBoolean();
    Map<Resource, Integer> backlogs = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      backlogs.put(resource(), in.readInt());
    }
    return new Snapshot(threads, threadCount, complete, backlogs, each(in::readUTF));
  }

  private ThreadState thread() throws IOException {
    return new ThreadState(
        in.readLong(),
        in.readUTF(),
        Thread.State.valueOf(in.readUTF()),
        stack(),
        in.readBoolean()
            ? new Wait(resource(), Mode.valueOf(in.readUTF()), in.readBoolean())
            : null,
        each(() -> new Hold(resource(), Mode.valueOf(in.readUTF()), frame())),
        in.readBoolean(),
        in.readLong(),
        null);
  }

  private List<Location> stack() throws IOException {
    int number = in.readInt();
    if (number == stacks.size()) {
      stacks.add(List.copyOf(each(() -> Objects.requireNonNull(frame()))));
    }
    return stacks.get(number);
  }

  private Resource resource() throws IOException {
    return new Resource(ResourceType.valueOf(in.readUTF()), in.readUTF(), in.readUTF());
  }

  private @Nullable Location frame() throws IOException {
    int number = in.readInt();
    if (number == frames.size()) {
      String className = in.readUTF();
      String method = in.readUTF();
      String file = in.readUTF();
      frames.add(new Location(className, method, file.isEmpty() ? null : file, in.readInt()));
    }
    return number == SnapshotWriter.NO_FRAME ? null : frames.get(number);
  }

  private <T> List<T> each(Part<T> part) throws IOException {
    List<T> elements = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      elements.add(part.read());
    }
    return elements;
  }

  private interface Part<T> {
    T read() throws IOException;
  }
}
