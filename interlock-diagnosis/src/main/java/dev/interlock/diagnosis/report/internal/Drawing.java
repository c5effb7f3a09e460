package dev.interlock.diagnosis.report.internal;

import dev.interlock.internal.Text;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A graph that has been laid out, in pixels, for the template that draws it. */
public record Drawing(int width, int height, List<Box> boxes, List<Arrow> arrows) {
  static final int BOX_HEIGHT = 34;
  private static final int MAX_LABEL = 34;

  /**
   * A node around the point {@code x, y}.
   *
   * @param style a class of the style sheet
   */
  public record Box(String name, String style, int x, int y) {
    /** Returns the name, its middle cut out if it is long. */
    public String label() {
      int[] points = Text.printable(name).codePoints().toArray();
      int half = MAX_LABEL / 2;
      return points.length <= MAX_LABEL
          ? new String(points, 0, points.length)
          : new String(points, 0, half) + "…"
              + new String(points, points.length - half + 1, half - 1);
    }

    /** Returns a width that fits the label, in which wide scripts take two columns. */
    public int width() {
      return 24 + 8 * label().codePoints().map(point -> point >= 0x2e80 ? 2 : 1).sum();
    }

    public int height() {
      return BOX_HEIGHT;
    }
  }

  /**
   * An edge.
   *
   * @param path in SVG's notation
   * @param label shown around the point {@code x, y}
   * @param hint shown on hovering
   */
  public record Arrow(String path, String style, String label, int x, int y, String hint) {
    /** Joins two boxes by a curve whose middle lies {@code bend} pixels left of the direct line. */
    static Arrow between(Box from, Box to, double bend, String style, String label, String hint) {
      double dx = to.x() - from.x();
      double dy = to.y() - from.y();
      double length = Math.hypot(dx, dy);
      if (length == 0) {
        String loop = format("M%.0f %.0fc-24 -34 48 -34 24 -3", from.x() - 12, from.y() - 17);
        return new Arrow(loop, style, label, from.x(), from.y() - 48, hint);
      }
      double controlX = from.x() + dx / 2 + 2 * bend * dy / length;
      double controlY = from.y() + dy / 2 - 2 * bend * dx / length;
      double[] start = border(from, controlX, controlY);
      double[] end = border(to, controlX, controlY);
      return new Arrow(
          format(
              "M%.0f %.0fQ%.0f %.0f %.0f %.0f",
              start[0], start[1], controlX, controlY, end[0], end[1]),
          style,
          label,
          (int) ((start[0] + 2 * controlX + end[0]) / 4),
          (int) ((start[1] + 2 * controlY + end[1]) / 4),
          hint);
    }

    /** Returns where the ray from a box's centre towards a point has just left the box. */
    private static double[] border(Box box, double towardsX, double towardsY) {
      double dx = towardsX - box.x();
      double dy = towardsY - box.y();
      double scale =
          Math.min((box.width() / 2.0 + 3) / Math.abs(dx), (BOX_HEIGHT / 2.0 + 3) / Math.abs(dy));
      return new double[] {box.x() + dx * scale, box.y() + dy * scale};
    }

    private static String format(String pattern, double... numbers) {
      return String.format(Locale.ROOT, pattern, Arrays.stream(numbers).boxed().toArray());
    }
  }
}
