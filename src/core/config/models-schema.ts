import * as z from 'zod';
import { byModel, definitionOf, MODEL_NAMES, type ModelName, type ModelSections } from '../models/registry';
import * as schemaValues from '../schema-values';
import { listOf, oneOf } from '../schema-values';
import type { ModelItem } from './variants';

const LONGEST_NAME = 40;
const NAME = `text of 1 to ${LONGEST_NAME} characters on one line, in quotes`;
const NAMES = `"${MODEL_NAMES.join('", "')}"`;

export const modelName = oneOf(MODEL_NAMES);
export const modelNames = listOf(modelName, `a list of ${NAMES}`);

export const modelSections = byModel<{ [Name in ModelName]: z.ZodType<ModelSections[Name]> }>(
  (name) => definitionOf(name).optionsSchema(schemaValues) as z.ZodType<never>,
);

const optionsShape = (name: ModelName) => (modelSections[name] as unknown as z.ZodPrefault<z.ZodObject>).unwrap().shape;

/** The keys of a model's section. */
export const optionKeys = (name: ModelName) => Object.keys(optionsShape(name));

const variantName = z
  .string(NAME)
  .trim()
  .min(1, NAME)
  .max(LONGEST_NAME, NAME)
  .refine((name) => !/\p{Cc}/u.test(name), NAME)
  .optional()
  .describe('What the variant is called. By default, its model and options.');

export const variantSchemas = byModel<Record<ModelName, z.ZodType<ModelItem['parsed']>>>((name) =>
  schemaValues.section({
    name: variantName,
    model: z.literal(name).describe('The model that this is a variant of.'),
    ...optionsShape(name),
  }),
);

const item = z.union([modelName, ...Object.values(variantSchemas)]).meta({
  defaultSnippets: [{ label: 'A variant', body: { model: '${1:knn}', '${2:k}': '^${3:1}' } }],
});

export const comparedList = listOf(item, `a list of ${NAMES} or variants such as {"model": "knn", "k": 1}`).refine(
  (items) => items.length > 0,
  'a list of one model or more',
);
