import { optionKeys } from '../config/models-schema';
import type { Config } from '../config/schema';
import { aboutVariant } from '../config/variants';
import type { ModelId } from '../models/identity';
import { definitionOf } from '../models/registry';
import { Fault, type Problem } from '../problem';
import type { Plan } from './plan';
import { optionsContext, type Classes } from './positive';

/** A problem of one model's fit, turned to the variant if the model is one. */
export function aboutModel<T extends Problem>({ variants }: Pick<Config, 'variants'>, id: ModelId, problem: T): T {
  const variant = variants.find(({ name }) => name === id);
  return variant ? aboutVariant(problem, variant, optionKeys(variant.model)) : problem;
}

export function resolveVariants(config: Config, classes: Classes): Plan['variants'] {
  return config.variants.map((variant) => {
    try {
      const { model, section } = variant;
      return {
        ...variant,
        options: definitionOf(model).resolveOptions(section, optionsContext(model, config, classes)),
      };
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      const problem = aboutModel(config, variant.name, error.problem);
      throw new Fault(problem.message, problem);
    }
  });
}
