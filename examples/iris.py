"""Real data: the irises of Anderson and Fisher, from scikit-learn (pip install scikit-learn)."""

from sklearn.datasets import load_iris

import separability as sep

iris = load_iris()
flowers = sep.Dataset(iris.data, iris.target_names[iris.target], inputs=iris.feature_names)

for name, result in sep.multiclass(flowers).one_vs_rest.items():
    print(f"{name} against the rest:", "separable" if result else "not separable")

print("Setosa's widest margin:", sep.max_margin(flowers.against_rest("setosa")).margin)

close = flowers.pair("versicolor", "virginica")
print("Versicolor against virginica:", sep.separation(close).kind)
print("  flowers to give up:", len(sep.fewest_errors(close).rows))
print("  or a curved boundary:", sep.lowest_degree(close).polynomial)

sep.explain(flowers).save("output/iris.html")
