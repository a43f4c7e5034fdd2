package dev.cortado.dataframe.internal.render.chart;

import java.awt.Color;
import java.awt.Font;
import java.math.BigDecimal;
import java.math.MathContext;
import java.text.FieldPosition;
import java.text.NumberFormat;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.TimeZone;
import java.util.stream.IntStream;
import org.jfree.chart.axis.DateAxis;
import org.jfree.chart.axis.DateTickUnit;
import org.jfree.chart.axis.DateTickUnitType;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnitSource;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.axis.TickUnits;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.ui.RectangleInsets;

/** A figure's axes in JFreeChart. */
final class PictureAxes {
  static final Color LINE = new Color(0x8a8f98);

  private PictureAxes() {}

  static ValueAxis of(Axis axis, boolean fromZero) {
    ValueAxis drawn =
        switch (axis.scale()) {
          case CATEGORY -> categories(axis);
          case DATE, TIME -> times(axis.timeDetail());
          case LOG -> logarithmic(fromZero);
          case NUMBER, WHOLE -> numbers(axis.scale() == Scale.WHOLE, fromZero);
        };
    drawn.setLabel(axis.label().isEmpty() ? null : LabelText.cut(axis.label(), 100));
    drawn.setLabelFont(Picture.font(Font.PLAIN, 12));
    drawn.setTickLabelFont(Picture.font(Font.PLAIN, 11));
    drawn.setAxisLinePaint(LINE);
    drawn.setTickMarkPaint(LINE);
    if (axis.scale() != Scale.CATEGORY) {
      // JFreeChart sets as many ticks as there is room for labels, margins included.
      drawn.setTickLabelInsets(new RectangleInsets(6, 8, 6, 8));
    }
    return drawn;
  }

  private static ValueAxis categories(Axis axis) {
    SymbolAxis symbols =
        new SymbolAxis(
            null, axis.categories().stream().map(c -> LabelText.cut(c, 24)).toArray(String[]::new));
    symbols.setGridBandsVisible(false);
    symbols.setTickMarksVisible(false);
    symbols.setTickLabelInsets(new RectangleInsets(2, 0, 0, 2));
    symbols.setRange(-0.5, Math.max(1, axis.categories().size()) - 0.5);
    return symbols;
  }

  private static ValueAxis times(TimeDetail detail) {
    DateAxis times = new DateAxis(null, TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
    SimpleDateFormat format = new SimpleDateFormat(detail.java, Locale.ROOT);
    format.setTimeZone(times.getTimeZone());
    times.setDateFormatOverride(format);
    if (detail == TimeDetail.EACH_DAY) {
      TickUnits days = new TickUnits();
      IntStream.of(1, 2, 5).forEach(n -> days.add(new DateTickUnit(DateTickUnitType.DAY, n)));
      times.setStandardTickUnits(days);
    }
    return times;
  }

  private static ValueAxis logarithmic(boolean fromBase) {
    LogAxis log = new LogAxis();
    log.setNumberFormatOverride(new TickFormat(3));
    log.setStandardTickUnits(new NumberTickUnitSource(true));
    log.setMinorTickMarksVisible(true);
    if (fromBase) {
      log.setLowerMargin(0);
    }
    return log;
  }

  private static ValueAxis numbers(boolean whole, boolean fromZero) {
    NumberAxis numbers = new NumberAxis();
    numbers.setAutoRangeIncludesZero(fromZero);
    numbers.setAutoRangeMinimumSize(whole ? 1 : 1e-12);
    numbers.setStandardTickUnits(new NumberTickUnitSource(whole));
    numbers.setNumberFormatOverride(new TickFormat(14));
    return numbers;
  }

  /** Groups thousands only from 10,000 up, so that years read as years. */
  private static final class TickFormat extends NumberFormat {

    private final int digits;

    TickFormat(int digits) {
      this.digits = digits;
    }

    @Override
    public Number parse(String text, ParsePosition position) {
      throw new UnsupportedOperationException("Tick labels are only written.");
    }

    @Override
    public StringBuffer format(long number, StringBuffer text, FieldPosition position) {
      return format((double) number, text, position);
    }

    @Override
    public StringBuffer format(double number, StringBuffer text, FieldPosition position) {
      if (!Double.isFinite(number)) {
        return text.append(number);
      }
      BigDecimal round =
          BigDecimal.valueOf(number).round(new MathContext(digits)).stripTrailingZeros();
      double size = Math.abs(number);
      if (size >= 1e15 || size < 1e-6) {
        return text.append(round);
      }
      String pattern = "%" + (size >= 9999.5 ? "," : "") + "." + Math.max(0, round.scale()) + "f";
      return text.append(String.format(Locale.ROOT, pattern, round));
    }
  }
}
