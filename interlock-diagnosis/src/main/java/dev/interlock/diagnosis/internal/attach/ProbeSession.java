package dev.interlock.diagnosis.internal.attach;

import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;

/** The command's end of a probe. Closing it, or the command's death, ends the probe. */
final class ProbeSession implements AutoCloseable {
  private final Target target;
  private final SocketChannel channel;
  private final DataInputStream replies;

  private ProbeSession(Target target, SocketChannel channel) {
    this.target = target;
    this.channel = channel;
    this.replies = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
  }

  /** Loads the probe. Its files go at once: the target has them open by the time it connects. */
  static ProbeSession open(Target target) throws IOException {
    try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        SharedFolder folder = SharedFolder.with(target.pid(), contents -> {
          ProbeJars.writeTo(contents);
          server.bind(UnixDomainSocketAddress.of(contents.here(Probe.SOCKET)));
        })) {
      target.loadAgent(folder.inTarget(ProbeJars.AGENT), folder.inTarget(""));
      return new ProbeSession(target, target.inTime(server::accept));
    }
  }

  Snapshot snapshot() throws IOException {
    return target.inTime(() -> {
      channel.write(ByteBuffer.allocate(1));
      try {
        return new SnapshotReader(replies).read();
      } catch (EOFException closed) {
        throw new IOException("the probe stopped", closed);
      }
    });
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
