package dev.cortado.dataframe.internal.render.chart;

import java.awt.Color;
import org.jfree.chart.renderer.PaintScale;

/** A gradient as JFreeChart asks for it. */
record GradientPaints(Gradient gradient) implements PaintScale {
  @Override
  public double getLowerBound() {
    return gradient.low();
  }

  @Override
  public double getUpperBound() {
    return gradient.high();
  }

  @Override
  public Color getPaint(double value) {
    int last = gradient.colors().size() - 1;
    double share = (value - gradient.low()) / (gradient.high() - gradient.low());
    double place = Math.max(0, Math.min(1, share)) * last;
    int index = Math.min((int) place, last - 1);
    float[] from = Color.decode(gradient.colors().get(index)).getRGBColorComponents(null);
    float[] to = Color.decode(gradient.colors().get(index + 1)).getRGBColorComponents(null);
    float part = (float) (place - index);
    return new Color(
        from[0] + part * (to[0] - from[0]),
        from[1] + part * (to[1] - from[1]),
        from[2] + part * (to[2] - from[2]));
  }
}
