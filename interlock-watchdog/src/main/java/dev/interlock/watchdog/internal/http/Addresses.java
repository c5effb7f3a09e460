package dev.interlock.watchdog.internal.http;

import dev.interlock.internal.Log;
import dev.interlock.internal.Text;
import dev.interlock.internal.point.Switch;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where the servers listen, and by which names they may be called. */
public final class Addresses {
  private static final Pattern HOST_AND_PORT = Pattern.compile("(.*):(\\d{1,5})");
  private static final Pattern LOOPBACK_HOST = Pattern.compile(
      "(localhost\\.?|127(\\.\\d{1,3}){3}|\\[(::1|0(:0){6}:1)])(:\\d{0,5})?",
      Pattern.CASE_INSENSITIVE);

  private Addresses() {}

  public static InetSocketAddress loopback(int port) {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
  }

  /** Reads the value of {@code GOFAIL_HTTP}, which asks for nothing while points are off. */
  public static @Nullable InetSocketAddress ofControl(@Nullable String setting) {
    if (setting == null || setting.isBlank()) {
      return null;
    }
    if (!Switch.ON) {
      Log.warn("GOFAIL_HTTP is ignored, since points are off; see -Dinterlock.points=true");
      return null;
    }
    Matcher parts = HOST_AND_PORT.matcher(setting.strip());
    if (!parts.matches() || Integer.parseInt(parts.group(2)) > 65_535) {
      throw new IllegalArgumentException(
          "GOFAIL_HTTP must be host:port or :port, not " + Text.quoted(setting));
    }
    int port = Integer.parseInt(parts.group(2));
    return parts.group(1).isEmpty() ? loopback(port) : new InetSocketAddress(parts.group(1), port);
  }

  /** Judges a {@code Host} header by its text: a web page can make any name resolve to loopback. */
  static boolean namesLoopback(String host) {
    return LOOPBACK_HOST.matcher(host.strip()).matches();
  }
}
