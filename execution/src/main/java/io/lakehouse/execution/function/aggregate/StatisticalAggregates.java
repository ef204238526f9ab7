package io.lakehouse.execution.function.aggregate;

import io.lakehouse.execution.accumulator.AggregateFunction;
import io.lakehouse.execution.accumulator.CountAccumulator;
import io.lakehouse.execution.accumulator.DoubleSumAccumulator;
import io.lakehouse.execution.accumulator.MomentsAccumulator;
import io.lakehouse.execution.accumulator.RegressionAccumulator;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.storage.type.DataType;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;

/** Variance, shape, correlation and regression. Each is null where it is undefined. */
final class StatisticalAggregates {
    private static final List<DataType> PAIR = List.of(DataType.DOUBLE, DataType.DOUBLE);

    private StatisticalAggregates() {}

    static List<FunctionDefinition> definitions() {
        return Stream.of(
                        ofMoments("var_pop", "The population variance.", m -> ratio(m.m2(), m.count())),
                        ofMoments("var_samp", "The sample variance.", m -> ratio(m.m2(), m.count() - 1))
                                .aliases("variance"),
                        ofMoments(
                                "stddev_pop",
                                "The population standard deviation.",
                                m -> root(ratio(m.m2(), m.count()))),
                        ofMoments(
                                        "stddev_samp",
                                        "The sample standard deviation.",
                                        m -> root(ratio(m.m2(), m.count() - 1)))
                                .aliases("stddev"),
                        ofMoments(
                                "skewness",
                                "The population skewness.",
                                m -> ratio(Math.sqrt(m.count()) * m.m3(), m.m2() * Math.sqrt(m.m2()))),
                        ofMoments("kurtosis", "The sample excess kurtosis.", StatisticalAggregates::kurtosis),
                        FunctionDefinition.aggregate("geometric_mean")
                                .aliases("geomean")
                                .describe("number", "The geometric mean.")
                                .form(
                                        List.of(DataType.DOUBLE),
                                        DataType.DOUBLE,
                                        AggregateFunction.unordered(() ->
                                                new DoubleSumAccumulator(DoubleSumAccumulator.Kind.GEOMETRIC_MEAN))),
                        ofPairs("covar_pop", "The population covariance.", p -> ratio(p.sxy(), p.count())),
                        ofPairs("covar_samp", "The sample covariance.", p -> ratio(p.sxy(), p.count() - 1)),
                        ofPairs(
                                "corr",
                                "Pearson's correlation coefficient.",
                                p -> ratio(p.sxy(), Math.sqrt(p.sxx() * p.syy()))),
                        ofPairs("regr_slope", "The slope of the least-squares line.", p -> ratio(p.sxy(), p.sxx())),
                        ofPairs(
                                "regr_intercept",
                                "Where the least-squares line meets the y axis.",
                                p -> ratio(p.meanY() * p.sxx() - p.meanX() * p.sxy(), p.sxx())),
                        ofPairs("regr_r2", "The coefficient of determination.", StatisticalAggregates::determination),
                        ofPairs("regr_avgx", "The mean of x.", p -> OptionalDouble.of(p.meanX())),
                        ofPairs("regr_avgy", "The mean of y.", p -> OptionalDouble.of(p.meanY())),
                        ofPairs("regr_sxx", "The sum of the squared deviations of x.", p -> OptionalDouble.of(p.sxx())),
                        ofPairs("regr_syy", "The sum of the squared deviations of y.", p -> OptionalDouble.of(p.syy())),
                        ofPairs(
                                "regr_sxy",
                                "The sum of the products of the deviations of x and y.",
                                p -> OptionalDouble.of(p.sxy())),
                        FunctionDefinition.aggregate("regr_count")
                                .describe("y, x", "The number of rows in which neither is null.")
                                .form(PAIR, DataType.BIGINT, AggregateFunction.unordered(CountAccumulator::new)))
                .map(FunctionDefinition.Builder::build)
                .toList();
    }

    private static FunctionDefinition.Builder ofMoments(
            String name, String description, Function<MomentsAccumulator.Moments, OptionalDouble> statistic) {
        return FunctionDefinition.aggregate(name)
                .describe("number", description)
                .form(
                        List.of(DataType.DOUBLE),
                        DataType.DOUBLE,
                        AggregateFunction.unordered(() -> new MomentsAccumulator(statistic)));
    }

    private static FunctionDefinition.Builder ofPairs(
            String name, String description, Function<RegressionAccumulator.Pairs, OptionalDouble> statistic) {
        return FunctionDefinition.aggregate(name)
                .describe("y, x", description)
                .form(PAIR, DataType.DOUBLE, AggregateFunction.unordered(() -> new RegressionAccumulator(statistic)));
    }

    private static OptionalDouble kurtosis(MomentsAccumulator.Moments moments) {
        double n = moments.count();
        double squared = moments.m2() * moments.m2();
        return n < 4
                ? OptionalDouble.empty()
                : ratio((n - 1) * (n * (n + 1) * moments.m4() - 3 * (n - 1) * squared), (n - 2) * (n - 3) * squared);
    }

    private static OptionalDouble determination(RegressionAccumulator.Pairs pairs) {
        if (pairs.sxx() != 0 && pairs.syy() == 0) {
            return OptionalDouble.of(1);
        }
        return ratio(pairs.sxy() * pairs.sxy(), pairs.sxx() * pairs.syy());
    }

    private static OptionalDouble ratio(double dividend, double divisor) {
        return divisor == 0 ? OptionalDouble.empty() : OptionalDouble.of(dividend / divisor);
    }

    private static OptionalDouble root(OptionalDouble square) {
        return square.isPresent() ? OptionalDouble.of(Math.sqrt(square.getAsDouble())) : square;
    }
}
