package dev.interlock.diagnosis.internal.attach;

import dev.interlock.diagnosis.internal.jdk.JdkInternals;
import dev.interlock.diagnosis.internal.live.ForeignLocks;
import dev.interlock.diagnosis.internal.live.Sampler;
import dev.interlock.diagnosis.internal.snapshot.Source;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs inside a target: answers each byte with a snapshot, and ends when the command hangs up. */
public final class Probe {
  static final String SOCKET = "socket";

  private Probe() {}

  /** Called by {@link ProbeAgent}. */
  public static void serve(String folder, Instrumentation instrumentation) throws IOException {
    try (SocketChannel channel =
        SocketChannel.open(UnixDomainSocketAddress.of(Path.of(folder, SOCKET)))) {
      List<Source> sources =
          new ArrayList<>(ForeignLocks.among(instrumentation.getAllLoadedClasses()));
      sources.add(JdkInternals.open(instrumentation));
      Sampler sampler = new Sampler(sources);
      InputStream requests = Channels.newInputStream(channel);
      DataOutputStream replies =
          new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)));
      while (requests.read() >= 0) {
        new SnapshotWriter(replies).write(sampler.take(true));
        replies.flush();
      }
    }
  }
}
