package dev.cortado.dataframe.internal.ops;

import static dev.cortado.dataframe.internal.catalyst.Expressions.where;
import static org.apache.spark.sql.functions.length;
import static org.apache.spark.sql.functions.trim;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.functions.when;
import static org.apache.spark.sql.types.DataTypes.DateType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.StringType;
import static org.apache.spark.sql.types.DataTypes.TimestampNTZType;
import static org.apache.spark.sql.types.DataTypes.TimestampType;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.TimeFormat;
import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.catalyst.Micros;
import dev.cortado.dataframe.internal.exec.QueryExecutor;
import dev.cortado.dataframe.internal.model.ColumnExpr;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import java.time.Instant;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** {@code toDatetime}: text and numbers as dates and times. */
public final class TimeParsing {
  /** How many values are read to tell the format. */
  private static final int SAMPLE = 100;

  private static final String ADVICE =
      "Give the format, as in toDatetime(\"%d/%m/%Y\"), or make such values missing with"
          + " toDatetime(o -> o.errors(\"coerce\")).";
  private static final Map<String, Double> MICROS_IN =
      Map.of("D", 86_400e6, "s", 1e6, "ms", 1e3, "us", 1.0, "ns", 1e-3);

  private TimeParsing() {}

  /** Numbers that count {@code unit}s since the start of 1970. */
  public static Column sinceEpoch(Field field, String unit) {
    Double micros = MICROS_IN.get(unit);
    if (micros == null) {
      throw new FrameException("There is no unit \"" + unit + "\". Choose from: D, s, ms, us, ns.");
    }
    ColumnExpr expr = field.requireNumbers("toDatetime with a unit");
    Column count = expr.value();
    Column total =
        micros < 1
            ? Arithmetic.floorDivideWhole(count.cast(LongType), Scalars.column(1000))
            : org.apache.spark.sql.functions.round(count.multiply(micros.longValue()));
    return Micros.to(total, TimestampNTZType);
  }

  /** Reads the first values to learn the format, if none is given, and whether it has a time. */
  public static Column parse(
      LogicalFrame frame, Field field, @Nullable String pattern, boolean dayFirst, boolean coerce) {
    if (Types.isTime(field.type())) {
      return field.expr().column();
    }
    if (!Types.isText(field.type()) && !(Types.isWhole(field.type()) && pattern != null)) {
      throw new FrameException(
          "toDatetime cannot tell what %s counts. Give a unit, as in toDatetime(o -> o.unit(\"s\")),"
                  .formatted(field.describe())
              + " or a format, as in toDatetime(\"%Y%m%d\").");
    }
    Column text = field.expr().column().cast(StringType);
    Column filled = length(trim(text)).gt(0);
    LogicalFrame written = where(frame.with(List.of(field)), filled, List.of(field.expr()));
    List<String> sample =
        QueryExecutor.take(written, SAMPLE).stream().map(row -> row.get(0).toString()).toList();
    TimeFormat format =
        pattern == null || pattern.equals("ISO8601")
            ? infer(field, sample, dayFirst, coerce)
            : new TimeFormat(pattern, true).checked();
    DataType type = typeOf(sample, format);
    Column time = Micros.to(udf(reader(format, type), LongType).apply(text), type).cast(type);
    return coerce
        ? time
        : when(filled, Casts.orFail(field, time, "a time in the format " + format, ADVICE));
  }

  private static UDF1<String, Long> reader(TimeFormat format, DataType type) {
    boolean zoned = type.equals(TimestampType);
    return text -> {
      TemporalAccessor parsed = text == null ? null : format.read(text);
      if (parsed == null || zoned != (parsed.query(TemporalQueries.zone()) != null)) {
        return null;
      }
      Instant time = TimeFormat.complete(parsed).toInstant();
      return time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
    };
  }

  private static DataType typeOf(List<String> sample, TimeFormat format) {
    TemporalAccessor first =
        sample.stream().map(format::read).filter(Objects::nonNull).findFirst().orElse(null);
    if (first != null && first.query(TemporalQueries.zone()) != null) {
      return TimestampType;
    }
    boolean mayHaveTime = format.toString().matches(".*(H|h|%I|%T).*");
    return first == null || mayHaveTime ? TimestampNTZType : DateType;
  }

  /** The first of the usual formats that reads the most of the sample. */
  private static TimeFormat infer(
      Field field, List<String> sample, boolean dayFirst, boolean coerce) {
    TimeFormat best = new TimeFormat("uuuu-MM-dd", true);
    long most = 0;
    for (String pattern : usualPatterns(dayFirst)) {
      if (most == sample.size()) {
        break;
      }
      TimeFormat format = new TimeFormat(pattern, true);
      long read = sample.stream().filter(text -> format.read(text) != null).count();
      if (read > most) {
        best = format;
        most = read;
      }
    }
    if (most == 0 && !sample.isEmpty() && !coerce) {
      throw new FrameException(
          "toDatetime does not know the format of \"%s\" in column \"%s\". %s"
              .formatted(sample.get(0), field.name(), ADVICE));
    }
    return best;
  }

  private static List<String> usualPatterns(boolean dayFirst) {
    List<String> dates = new ArrayList<>(List.of("uuuu-M-d", "uuuu/M/d", "uuuu.M.d"));
    for (String year : List.of("uuuu", "%y")) {
      for (String separator : List.of("/", "-", ".")) {
        String month = year.equals("%y") ? "%m" : "M";
        String day = year.equals("%y") ? "%d" : "d";
        dates.add(String.join(separator, dayFirst ? day : month, dayFirst ? month : day, year));
        dates.add(String.join(separator, dayFirst ? month : day, dayFirst ? day : month, year));
      }
    }
    dates.addAll(
        List.of("d MMM uuuu", "d MMMM uuuu", "d-MMM-uuuu", "MMM d[,] uuuu", "MMMM d[,] uuuu"));
    dates.addAll(List.of("%d-%b-%y", "uuuuMMdd", "uuuu-MM", "MMM uuuu", "MMMM uuuu", "uuuu"));
    List<String> patterns = new ArrayList<>(dates);
    for (String date : dates) {
      if (date.contains("%")) {
        patterns.addAll(List.of(date + " %H:%M", date + " %H:%M:%S", date + " %I:%M %p"));
      } else {
        patterns.add(date + "[['T'][ ]H:mm[:ss[.[S]]][ ][XXX][XX][X]]");
        patterns.add(date + " h:mm[:ss][ ]a");
      }
    }
    return patterns;
  }
}
